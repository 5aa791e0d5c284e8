ALTER TABLE "receipt"
  ADD COLUMN "dateOrder" TEXT,
  ADD COLUMN "turnAt" TIMESTAMPTZ(6),
  ADD COLUMN "turnJob" UUID;

CREATE INDEX "receipt_unread_idx" ON "receipt"("ownerId", "id") WHERE ("readingStatus" = 'pending'::"ReadingStatus");
CREATE INDEX "receipt_ownerId_turnAt_idx" ON "receipt"("ownerId", "turnAt");
