import { toProblem } from "@/lib/platform/log";
import type { Progress } from "@/lib/policy/schema";

const NDJSON = "application/x-ndjson";

export function wantsProgress(headers: Headers): boolean {
  return headers.get("Accept")?.includes(NDJSON) ?? false;
}

/** One JSON value a line: any number of `{progress}`, then `{result}` or `{failure}`. */
export function streamProgress(work: (report: (progress: Progress) => void) => Promise<unknown>): Response {
  let abandoned = false;
  const lines = new ReadableStream<string>({
    async start(controller) {
      const send = (message: object): void => controller.enqueue(`${JSON.stringify(message)}\n`);
      try {
        // Sending throws once the caller has gone, which ends the work.
        send({ result: await work((progress) => send({ progress })) });
      } catch (error) {
        if (abandoned) return;
        send({ failure: toProblem(error).failure });
      }
      controller.close();
    },
    cancel() {
      abandoned = true;
    },
  });
  return new Response(lines.pipeThrough(new TextEncoderStream()), {
    headers: { "Content-Type": NDJSON, "Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no" },
  });
}
