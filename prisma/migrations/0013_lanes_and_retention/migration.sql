ALTER TABLE "webhook"
  ADD COLUMN "off" BOOLEAN NOT NULL DEFAULT false,
  ADD COLUMN "pausedUntil" TIMESTAMPTZ(3);

ALTER TABLE "delivery"
  ADD COLUMN "lane" TEXT NOT NULL DEFAULT 'mail',
  ADD COLUMN "heldUntil" TIMESTAMPTZ(3);

-- Which webhook a queued call is for is encrypted, so these share a lane.
UPDATE "delivery" SET "lane" = 'webhooks' WHERE "channel" <> 'mail' AND "sealed" IS NOT NULL;

CREATE INDEX "delivery_held_idx" ON "delivery"("lane") WHERE "heldUntil" IS NOT NULL;
CREATE INDEX "delivery_due_idx" ON "delivery"("lane", coalesce("nextTryAt", '-infinity'), "id") WHERE "status" = 'pending';

-- True for the receipts that are here already.
ALTER TABLE "receipt" ADD COLUMN "keptUntilRemoved" BOOLEAN NOT NULL DEFAULT true;
ALTER TABLE "receipt" ALTER COLUMN "keptUntilRemoved" SET DEFAULT false;

CREATE TABLE "unused_receipt" ("receiptId" UUID PRIMARY KEY, "since" TIMESTAMPTZ(3) NOT NULL);

-- Receipts are compressed already, and the embedded database would hold up the server while it tried again.
ALTER TABLE "receipt_file" ALTER COLUMN "content" SET STORAGE EXTERNAL;
