import { once } from "node:events";
import { SMTPServer } from "smtp-server";
import { expect, onTestFinished, test } from "vitest";
import { sendMail } from "@/lib/notifications/mail-transport";

/** Sends one mail to a server on loopback that would take a password in clear. Resolves to what that server saw. */
async function send(addressOf, disabledCommands = []) {
  const seen = [];
  const server = new SMTPServer({
    disabledCommands,
    allowInsecureAuth: true,
    authOptional: true,
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: ({ password }, { secure }, done) =>
      done(void seen.push(`${password} ${secure ? "over TLS" : "in clear"}`), { user: "ada" }),
    onData: (stream, _, done) => stream.resume().on("end", () => done(void seen.push("mail"))),
  });
  server.on("error", () => undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const message = { from: "a@example.com", to: "b@example.com", text: "A link" };
  const error = await sendMail(message, { url: addressOf(`127.0.0.1:${server.server.address().port}`) }).then(
    () => null,
    ({ message }) => message,
  );
  return { seen, error };
}

test.each([
  "smtp://ada:secret@HOST",
  "smtp://ada:secret@HOST?ignoreTLS=true&requireTLS=false",
  "smtp://ada:secret@HOST?opportunisticTLS=true&secured=true",
])("with no STARTTLS on offer, %s sends neither the password nor the mail", async (address) => {
  expect(await send((host) => address.replace("HOST", host), ["STARTTLS"])).toEqual({
    seen: [],
    error: expect.stringContaining("no secure connection"),
  });
});

test("with STARTTLS it sends both, and a relay that takes no password needs none", async () => {
  // The test server's certificate is self-signed.
  expect((await send((host) => `smtp://ada:s%40cret@${host}?tls.rejectUnauthorized=false`)).seen).toEqual([
    "s@cret over TLS",
    "mail",
  ]);
  expect((await send((host) => `smtp://${host}`, ["STARTTLS"])).seen).toEqual(["mail"]);
});
