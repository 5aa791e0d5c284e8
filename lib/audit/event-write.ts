import type { Write } from "@/lib/platform/database/write-together";
import type { Link } from "./chain";

const COLUMNS = `"requestId", seq, type, "actorId", data, at, hash`;

export function eventWrite(links: (Link & { hash: string })[]): Write {
  return {
    statement: `INSERT INTO event (${COLUMNS}) SELECT ${COLUMNS} FROM json_populate_recordset(null::event, $rows)`,
    rows: links,
  };
}
