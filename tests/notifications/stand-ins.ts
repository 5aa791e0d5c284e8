import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

/** An SMTP server on loopback for one test. Its certificate is self-signed. */
export async function smtpServer(options) {
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    closeTimeout: 50,
    onData: (stream, _, done) => stream.resume().on("end", () => done()),
    ...options,
  });
  server.on("error", () => undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  return (user = "") =>
    `smtp://${user && `${user}@`}127.0.0.1:${server.server.address().port}?tls.rejectUnauthorized=false`;
}

/** An HTTP server on loopback for one test. Resolves to its address. */
export async function httpServer(answer) {
  const server = createServer(async (request, response) => answer(await text(request), response, request));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export const refusal = (reply) =>
  Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) });
