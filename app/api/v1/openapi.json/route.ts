import { describeApi } from "../_operations/describe-api";

// It describes the code and holds nothing of the company, so it is made at build time and open to all.
export const dynamic = "force-static";

export function GET(): Response {
  return Response.json(describeApi());
}
