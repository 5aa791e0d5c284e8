import { personBySession } from "@/lib/auth/identify";
import { t } from "@/lib/language";
import { streamChanges } from "@/lib/notifications/stream-changes";
import { Problem } from "@/lib/platform/problem";
import { problemResponse } from "./problem-response";

export const LIVE_PATH = "/api/live";

/** The event stream that each open browser holds. */
export async function answerLive({ headers }: Request): Promise<Response> {
  try {
    const caller = await personBySession(headers);
    if (!caller) throw new Problem("unauthenticated", t("Sign in first."));
    const events = streamChanges(caller, () => personBySession(headers));
    return new Response(events, {
      headers: {
        "Content-Type": "text/event-stream",
        // Compression and proxies would hold events back.
        "Cache-Control": "no-store, no-transform",
        "X-Accel-Buffering": "no",
      },
    });
  } catch (error) {
    return problemResponse(error);
  }
}
