import { sql } from "@/lib/platform/database/database";

export async function GET(): Promise<Response> {
  const healthy = await sql("SELECT 1").then(
    () => true,
    () => false,
  );
  return Response.json(
    { status: healthy ? "ok" : "the database is unreachable" },
    { status: healthy ? 200 : 503, headers: { "Cache-Control": "no-store" } },
  );
}
