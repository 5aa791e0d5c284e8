import { sql } from "@/lib/platform/database/database";
import type { Chain } from "./chain";

export function readCompanyChain(): Promise<Chain[]> {
  return sql(
    `SELECT seq AS "eventCount", hash AS "chainHead" FROM event WHERE "requestId" IS NULL ORDER BY "requestId" DESC, seq DESC LIMIT 1`,
  );
}
