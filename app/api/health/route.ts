import { databaseFailureOf } from "@/lib/platform/database-failure";
import { hearsChanges } from "@/lib/platform/services/live";
import { databaseTime } from "@/lib/platform/services/schedule";

async function findStatus(): Promise<string> {
  try {
    const [hears] = await Promise.all([hearsChanges(), databaseTime()]);
    return hears ? "ok" : "live updates are interrupted";
  } catch (error) {
    return databaseFailureOf(error) === "busy" ? "the database is busy" : "the database is unreachable";
  }
}

export async function GET(): Promise<Response> {
  const status = await findStatus();
  return Response.json(
    { status },
    { status: status === "ok" ? 200 : 503, headers: { "Cache-Control": "no-store" } },
  );
}
