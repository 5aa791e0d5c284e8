CREATE TYPE "TokenScope" AS ENUM ('read', 'file', 'decide', 'manage');

ALTER TABLE "api_token"
  ADD COLUMN "scopes" "TokenScope"[] DEFAULT ARRAY['read', 'file', 'decide', 'manage']::"TokenScope"[],
  ADD COLUMN "expiresAt" TIMESTAMPTZ(3);

ALTER TABLE "company"
  ADD COLUMN "requireSignOn" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "firstPolicy" INTEGER NOT NULL DEFAULT 1;

ALTER TABLE "request"
  ADD COLUMN "paidByHand" BIGINT NOT NULL DEFAULT 0,
  ADD COLUMN "recheckDue" JSONB;

ALTER TABLE "rate" ADD COLUMN "replaced" TEXT[] DEFAULT ARRAY[]::TEXT[];

ALTER TABLE "request_line"
  ADD COLUMN "draws" JSONB,
  ADD COLUMN "cardLineId" UUID,
  ADD COLUMN "wasCompanyPaid" BOOLEAN;

ALTER TABLE "notification" ADD COLUMN "total" BIGINT;

-- The fingerprint was made from the row's other columns, which imports now compare themselves.
ALTER TABLE "card_line"
  DROP COLUMN "fingerprint",
  ADD COLUMN "card" TEXT,
  ADD COLUMN "statement" TEXT,
  ADD COLUMN "reference" TEXT,
  ADD COLUMN "wasCompanyPaid" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "requestId" UUID;

CREATE INDEX "card_line_personId_amount_date_idx" ON "card_line"("personId", "amount", "date");

CREATE FUNCTION refuse_second_request() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The card line % is already in a live request.', OLD.id;
END $$;

CREATE TRIGGER one_live_request BEFORE UPDATE ON "card_line"
  FOR EACH ROW WHEN (OLD."requestId" <> NEW."requestId") EXECUTE FUNCTION refuse_second_request();

-- A notification takes the total that its request's history had when it was made.
UPDATE "notification" n SET "total" = (
  SELECT CASE WHEN type = 'rate_requested' THEN null ELSE (data->'standing'->>'total')::bigint END FROM "event"
  WHERE "requestId" = n."requestId" AND at <= n.at AND data ? 'standing'
    AND type NOT IN ('comment', 'rerouted', 'reminded', 'escalated')
  ORDER BY seq DESC LIMIT 1
) WHERE "requestId" IS NOT NULL;

-- A payment that was settled by hand and then returned is owed only as far as the corrections fall short.
-- They are shared over its unpaid requests, oldest first, and move from the expenses to what is owed.
WITH corrected AS (
  SELECT p.id, p."personId", round(sum(a.amount) * p.converted / p.amount)::bigint AS amount
  FROM "payment" p JOIN "adjustment" a ON a."paymentId" = p.id AND a.kind = 'correction'
  WHERE EXISTS (SELECT FROM "adjustment" WHERE "paymentId" = p.id AND kind = 'returned')
  GROUP BY p.id HAVING sum(a.amount) > 0
), unpaid AS (
  SELECT c.id AS "paymentId", c.amount, r.id, r.number,
    (SELECT sum(converted) FROM "request_line" WHERE "requestId" = r.id AND "paidBy" = 'employee') AS owed
  FROM corrected c JOIN "payment_item" i ON i."paymentId" = c.id JOIN "request" r ON r.id = i."requestId" AND r.payable
), shared AS (
  SELECT id, owed, least(owed, greatest(0, amount + owed - sum(owed) OVER (PARTITION BY "paymentId" ORDER BY number))) AS share
  FROM unpaid
), kept AS (
  SELECT id, owed, least(owed, sum(share))::bigint AS amount FROM shared GROUP BY id, owed HAVING sum(share) > 0
), settled AS (
  UPDATE "request" r SET "paidByHand" = kept.amount, payable = kept.amount < kept.owed,
    "settledAt" = CASE WHEN kept.amount = kept.owed THEN now() END
  FROM kept WHERE kept.id = r.id RETURNING r.id AS "requestId", r.number, r."requesterId", kept.amount
)
INSERT INTO "journal_entry" (kind, date, "requestId", person, memo, postings)
SELECT 'correction', (now() AT TIME ZONE (SELECT "timeZone" FROM "company"))::date, "requestId", name, 'Paid by hand',
  jsonb_build_object('payable', amount, 'uncategorised', -amount)
FROM settled JOIN "person" ON "person".id = "requesterId" ORDER BY number;
