import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { startMailServer } from "../support/mail-server";

/** A mail server and a webhook receiver, which keep all that they are sent. */
export async function startReceivers() {
  const mail = await startMailServer();
  const calls = [];
  const hook = createServer((request, response) =>
    text(request).then(
      (body) => {
        calls.push({ id: request.headers["webhook-id"], body });
        response.end();
      },
      // Its sender was killed.
      () => response.destroy(),
    ),
  );
  await once(hook.listen(0, "127.0.0.1"), "listening");
  return {
    mail,
    webhookUrl: `http://127.0.0.1:${hook.address().port}`,
    received: () => ({
      calls,
      mails: mail.received.map(({ messageId, to, text }) => ({
        id: messageId.slice(1).split("@")[0],
        to: to.text,
        text,
      })),
    }),
    async stop() {
      hook.close().closeAllConnections();
      await mail.stop();
    },
  };
}
