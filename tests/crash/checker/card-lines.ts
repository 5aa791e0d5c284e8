import { indexBy, rowsOf } from "./read-stored";

export async function* checkCardLines({ database }) {
  const claims = await rowsOf(
    database,
    `SELECT DISTINCT "cardLineId", request.id, title FROM request_line JOIN request ON request.id = "requestId"
     WHERE "cardLineId" IS NOT NULL AND status NOT IN ('rejected', 'withdrawn')`,
  );
  const claimsOf = indexBy(claims, ({ cardLineId }) => cardLineId);
  const rows = await rowsOf(database, `SELECT id, merchant, open, "requestId" FROM card_line`);
  const rowsAt = indexBy(rows, ({ merchant }) => merchant);
  for (const { id, merchant, open, requestId } of rows) {
    const [claim, ...others] = claimsOf(id);
    if (rowsAt(merchant).length > 1) yield `the row for ${merchant} was imported more than once`;
    if (others.length > 0) yield `the row for ${merchant} is in ${others.length + 1} live requests`;
    else if ((claim?.id ?? null) !== requestId || open === Boolean(claim))
      yield `the row for ${merchant} is ${open ? "open" : "closed"}, and ${claim?.title ?? "no live request"} claims it`;
  }
}
