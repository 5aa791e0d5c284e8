import { finishSingleSignOn } from "@/lib/auth/single-sign-on";

/** The only route of better-auth that is mounted, so that its sign-up cannot be reached. */
export function GET(request: Request): Promise<Response> {
  return finishSingleSignOn(request);
}
