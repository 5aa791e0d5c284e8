import { once } from "node:events";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { freePort } from "./product";

/** A real SMTP server on loopback. It can go down and come back on the same port, and keeps what it received. */
export async function startMailServer() {
  const port = await freePort();
  const received = [];
  let server = null;
  const mail = {
    url: `smtp://127.0.0.1:${port}`,
    received,
    /** What an address, or a demo account, has been sent. */
    to: (who: string) =>
      received.filter(({ to }) => to.text === (who.includes("@") ? who : `${who}@example.com`)),
    async start() {
      server = new SMTPServer({
        disabledCommands: ["AUTH", "STARTTLS"],
        disableReverseLookup: true,
        closeTimeout: 100,
        onData: (stream, _, done) =>
          void simpleParser(stream).then((message) => done(void received.push(message)), done),
      });
      // A client that is killed resets its connection.
      server.on("error", () => undefined);
      await once(server.listen(port, "127.0.0.1"), "listening");
    },
    async stop() {
      const closing = server;
      server = null;
      if (closing) await new Promise((resolve) => closing.close(resolve));
    },
  };
  await mail.start();
  return mail;
}

/** The address that follows a label, such as "Approve", in a mail's text. */
export const linkIn = (message, label: string) => new RegExp(`^${label}: (\\S+)`, "m").exec(message.text)[1];
