-- CreateEnum
CREATE TYPE "Role" AS ENUM ('admin', 'finance', 'auditor');

-- CreateEnum
CREATE TYPE "MailChoice" AS ENUM ('at_once', 'digest', 'off');

-- CreateEnum
CREATE TYPE "Unit" AS ENUM ('km', 'mile', 'day');

-- CreateEnum
CREATE TYPE "RateSource" AS ENUM ('daily', 'monthly', 'ecb');

-- CreateEnum
CREATE TYPE "ReadingStatus" AS ENUM ('pending', 'done', 'failed');

-- CreateEnum
CREATE TYPE "Period" AS ENUM ('month', 'quarter', 'year');

-- CreateEnum
CREATE TYPE "RequestKind" AS ENUM ('claim', 'pre_approval');

-- CreateEnum
CREATE TYPE "RequestStatus" AS ENUM ('draft', 'pending', 'changes_requested', 'approved', 'rejected', 'withdrawn', 'paid');

-- CreateEnum
CREATE TYPE "Payer" AS ENUM ('employee', 'company');

-- CreateEnum
CREATE TYPE "Channel" AS ENUM ('mail', 'webhook', 'slack');

-- CreateEnum
CREATE TYPE "DeliveryStatus" AS ENUM ('pending', 'sent', 'skipped', 'failed');

-- CreateEnum
CREATE TYPE "PayoutFormat" AS ENUM ('csv', 'sepa', 'nacha');

-- CreateEnum
CREATE TYPE "PayoutStatus" AS ENUM ('open', 'paid', 'cancelled');

-- CreateEnum
CREATE TYPE "AdjustmentKind" AS ENUM ('returned', 'correction');

-- CreateTable
CREATE TABLE "company" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "name" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "isDemo" BOOLEAN NOT NULL DEFAULT false,
    "smallCompany" BOOLEAN NOT NULL DEFAULT false,
    "fetchEcbRates" BOOLEAN NOT NULL DEFAULT false,
    "directoryVersion" TEXT NOT NULL,
    "routedOn" TEXT NOT NULL DEFAULT '',
    "digestedOn" TEXT NOT NULL DEFAULT '',
    "secretFingerprint" TEXT,
    "payerAccounts" JSONB,
    "ledgerAccounts" JSONB,

    CONSTRAINT "company_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "person" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "roles" "Role"[] DEFAULT ARRAY[]::"Role"[],
    "active" BOOLEAN NOT NULL DEFAULT true,
    "joined" BOOLEAN NOT NULL DEFAULT false,
    "twoFactorEnabled" BOOLEAN NOT NULL DEFAULT false,
    "mail" "MailChoice" NOT NULL DEFAULT 'at_once',
    "language" TEXT,
    "locale" TEXT,
    "timeZone" TEXT,
    "payoutCurrency" TEXT,
    "managerId" UUID,
    "departmentId" UUID,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "person_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "session" (
    "id" UUID NOT NULL,
    "token" TEXT NOT NULL,
    "userId" UUID NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "account" (
    "id" UUID NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" UUID NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMPTZ(3),
    "refreshTokenExpiresAt" TIMESTAMPTZ(3),
    "scope" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "verification" (
    "id" UUID NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "two_factor" (
    "id" UUID NOT NULL,
    "userId" UUID NOT NULL,
    "secret" TEXT NOT NULL,
    "backupCodes" TEXT NOT NULL,
    "verified" BOOLEAN NOT NULL DEFAULT true,
    "failedVerificationCount" INTEGER NOT NULL DEFAULT 0,
    "lockedUntil" TIMESTAMPTZ(3),

    CONSTRAINT "two_factor_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "invitation" (
    "personId" UUID NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "expiresAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "invitation_pkey" PRIMARY KEY ("personId")
);

-- CreateTable
CREATE TABLE "api_token" (
    "id" UUID NOT NULL,
    "personId" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "api_token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE UNLOGGED TABLE "rate_limit" (
    "key" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "resetsAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "rate_limit_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "department" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "department_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "category" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "accountCode" TEXT,
    "cap" BIGINT,
    "archived" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "category_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "allowance" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "unit" "Unit" NOT NULL,
    "rate" TEXT NOT NULL,

    CONSTRAINT "allowance_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "rate" (
    "currency" TEXT NOT NULL,
    "date" DATE NOT NULL,
    "source" "RateSource" NOT NULL,
    "rate" TEXT NOT NULL,
    "setById" UUID,

    CONSTRAINT "rate_pkey" PRIMARY KEY ("currency","date","source")
);

-- CreateTable
CREATE TABLE "receipt" (
    "id" UUID NOT NULL,
    "ownerId" UUID NOT NULL,
    "fileName" TEXT NOT NULL,
    "mediaType" TEXT NOT NULL,
    "pageCount" INTEGER NOT NULL,
    "hash" TEXT NOT NULL,
    "readingStatus" "ReadingStatus" NOT NULL DEFAULT 'pending',
    "reading" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "receipt_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "receipt_file" (
    "receiptId" UUID NOT NULL,
    "page" INTEGER NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "receipt_file_pkey" PRIMARY KEY ("receiptId","page")
);

-- CreateTable
CREATE TABLE "request_receipt" (
    "receiptId" UUID NOT NULL,
    "requestId" UUID NOT NULL,
    "attached" BOOLEAN NOT NULL,

    CONSTRAINT "request_receipt_pkey" PRIMARY KEY ("receiptId","requestId")
);

-- CreateTable
CREATE TABLE "draft" (
    "personId" UUID NOT NULL,
    "id" UUID NOT NULL,
    "revision" INTEGER NOT NULL,
    "content" JSONB NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "draft_pkey" PRIMARY KEY ("personId","id")
);

-- CreateTable
CREATE TABLE "card_line" (
    "id" UUID NOT NULL,
    "personId" UUID NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "date" DATE NOT NULL,
    "amount" BIGINT NOT NULL,
    "currency" TEXT NOT NULL,
    "merchant" TEXT NOT NULL,
    "paidBy" "Payer" NOT NULL,
    "open" BOOLEAN NOT NULL DEFAULT true,
    "receiptId" UUID,

    CONSTRAINT "card_line_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "delegation" (
    "id" UUID NOT NULL,
    "personId" UUID NOT NULL,
    "delegateId" UUID NOT NULL,
    "startsOn" DATE NOT NULL,
    "endsOn" DATE NOT NULL,

    CONSTRAINT "delegation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "policy" (
    "version" INTEGER NOT NULL,
    "document" JSONB NOT NULL,
    "publishedById" UUID NOT NULL,
    "publishedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "policy_pkey" PRIMARY KEY ("version")
);

-- CreateTable
CREATE TABLE "budget" (
    "id" UUID NOT NULL,
    "departmentId" UUID,
    "categoryId" UUID,
    "period" "Period" NOT NULL,
    "amount" BIGINT NOT NULL,

    CONSTRAINT "budget_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "budget_use" (
    "budgetId" UUID NOT NULL,
    "startsOn" DATE NOT NULL,
    "amount" BIGINT NOT NULL,

    CONSTRAINT "budget_use_pkey" PRIMARY KEY ("budgetId","startsOn")
);

-- CreateTable
CREATE TABLE "request" (
    "id" UUID NOT NULL,
    "number" SERIAL NOT NULL,
    "kind" "RequestKind" NOT NULL,
    "title" TEXT NOT NULL,
    "requesterId" UUID NOT NULL,
    "status" "RequestStatus" NOT NULL,
    "outcome" TEXT,
    "remark" TEXT,
    "automatic" BOOLEAN NOT NULL,
    "version" INTEGER NOT NULL,
    "total" BIGINT NOT NULL,
    "currency" TEXT NOT NULL,
    "preApprovalId" UUID,
    "policyVersion" INTEGER NOT NULL,
    "facts" JSONB NOT NULL,
    "checkpointId" TEXT NOT NULL,
    "interruptId" TEXT,
    "pause" JSONB,
    "reopenCheckpointId" TEXT,
    "deciderId" UUID,
    "submittedAt" TIMESTAMPTZ(3) NOT NULL,
    "waitingSince" TIMESTAMPTZ(3),
    "dueAt" TIMESTAMPTZ(3),
    "missedDeadlines" INTEGER NOT NULL,
    "stuck" BOOLEAN NOT NULL,
    "decidedAt" TIMESTAMPTZ(3),
    "approverIds" UUID[],
    "payoutId" UUID,
    "payable" BOOLEAN NOT NULL,
    "settledAt" TIMESTAMPTZ(3),
    "eventCount" INTEGER NOT NULL,
    "chainHead" TEXT NOT NULL,

    CONSTRAINT "request_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "request_line" (
    "requestId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "id" UUID NOT NULL,
    "amount" BIGINT NOT NULL,
    "claimed" BIGINT NOT NULL,
    "tax" BIGINT,
    "currency" TEXT NOT NULL,
    "rate" TEXT,
    "rateSetBy" UUID,
    "converted" BIGINT NOT NULL,
    "covered" BIGINT NOT NULL,
    "date" DATE NOT NULL,
    "merchant" TEXT NOT NULL,
    "spendKey" TEXT NOT NULL,
    "categoryId" UUID,
    "note" TEXT,
    "paidBy" "Payer" NOT NULL,
    "receiptIds" UUID[],
    "allowance" JSONB,

    CONSTRAINT "request_line_pkey" PRIMARY KEY ("requestId","position")
);

-- CreateTable
CREATE TABLE "card" (
    "requestId" UUID NOT NULL,
    "personId" UUID NOT NULL,
    "open" BOOLEAN NOT NULL,
    "askedAt" TIMESTAMPTZ(3) NOT NULL,
    "answer" TEXT,
    "answeredAt" TIMESTAMPTZ(3),

    CONSTRAINT "card_pkey" PRIMARY KEY ("requestId","personId")
);

-- CreateTable
CREATE TABLE "event" (
    "id" BIGSERIAL NOT NULL,
    "requestId" UUID,
    "seq" INTEGER NOT NULL,
    "type" TEXT NOT NULL,
    "actorId" UUID,
    "data" JSONB NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "event_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "request_words" (
    "requestId" UUID NOT NULL,
    "words" tsvector NOT NULL,

    CONSTRAINT "request_words_pkey" PRIMARY KEY ("requestId")
);

-- CreateTable
CREATE TABLE "tally" (
    "kind" TEXT NOT NULL,
    "month" DATE NOT NULL,
    "key" TEXT NOT NULL,
    "shard" INTEGER NOT NULL,
    "value" BIGINT NOT NULL,

    CONSTRAINT "tally_pkey" PRIMARY KEY ("kind","month","key","shard")
);

-- CreateTable
CREATE TABLE "submission" (
    "personId" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "inputHash" TEXT NOT NULL,
    "answer" JSONB,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "submission_pkey" PRIMARY KEY ("personId","key")
);

-- CreateTable
CREATE TABLE "notification" (
    "id" UUID NOT NULL,
    "personId" UUID NOT NULL,
    "requestId" UUID,
    "kind" TEXT NOT NULL,
    "actorId" UUID,
    "detail" TEXT,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "read" BOOLEAN NOT NULL,
    "inDigest" BOOLEAN NOT NULL,

    CONSTRAINT "notification_pkey" PRIMARY KEY ("personId","id")
);

-- CreateTable
CREATE TABLE "webhook" (
    "id" UUID NOT NULL,
    "channel" "Channel" NOT NULL,
    "host" TEXT NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "delivery" (
    "id" UUID NOT NULL,
    "channel" "Channel" NOT NULL,
    "target" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "sealed" BYTEA,
    "status" "DeliveryStatus" NOT NULL,
    "attempts" INTEGER NOT NULL,
    "error" TEXT,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "nextTryAt" TIMESTAMPTZ(3),

    CONSTRAINT "delivery_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "bank_account" (
    "personId" UUID NOT NULL,
    "sealed" BYTEA NOT NULL,
    "hint" TEXT NOT NULL,
    "changedAt" TIMESTAMPTZ(3) NOT NULL,
    "unproven" BOOLEAN NOT NULL,

    CONSTRAINT "bank_account_pkey" PRIMARY KEY ("personId")
);

-- CreateTable
CREATE TABLE "payout" (
    "id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "format" "PayoutFormat" NOT NULL,
    "currency" TEXT NOT NULL,
    "total" BIGINT NOT NULL,
    "requestCount" INTEGER NOT NULL,
    "status" "PayoutStatus" NOT NULL,
    "payOn" DATE NOT NULL,
    "createdById" UUID NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,
    "downloadedAt" TIMESTAMPTZ(3),
    "closedById" UUID,
    "closedAt" TIMESTAMPTZ(3),
    "fileName" TEXT NOT NULL,
    "mediaType" TEXT NOT NULL,
    "sealed" BYTEA NOT NULL,

    CONSTRAINT "payout_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "payment" (
    "id" UUID NOT NULL,
    "payoutId" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "personId" UUID NOT NULL,
    "amount" BIGINT NOT NULL,
    "converted" BIGINT NOT NULL,
    "bankHint" TEXT,
    "flags" JSONB NOT NULL,

    CONSTRAINT "payment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "payment_item" (
    "paymentId" UUID NOT NULL,
    "requestId" UUID NOT NULL,
    "amount" BIGINT NOT NULL,
    "live" BOOLEAN NOT NULL,

    CONSTRAINT "payment_item_pkey" PRIMARY KEY ("paymentId","requestId")
);

-- CreateTable
CREATE TABLE "adjustment" (
    "id" UUID NOT NULL,
    "paymentId" UUID NOT NULL,
    "kind" "AdjustmentKind" NOT NULL,
    "amount" BIGINT NOT NULL,
    "reason" TEXT NOT NULL,
    "byId" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "adjustment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "journal_entry" (
    "id" BIGSERIAL NOT NULL,
    "kind" TEXT NOT NULL,
    "date" DATE NOT NULL,
    "requestId" UUID,
    "person" TEXT NOT NULL,
    "memo" TEXT NOT NULL,
    "postings" JSONB NOT NULL,
    "batchNumber" INTEGER,

    CONSTRAINT "journal_entry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "journal_batch" (
    "number" INTEGER NOT NULL,
    "through" DATE NOT NULL,
    "entryCount" INTEGER NOT NULL,
    "total" BIGINT NOT NULL,
    "accounts" JSONB NOT NULL,
    "createdById" UUID NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "journal_batch_pkey" PRIMARY KEY ("number")
);

-- CreateIndex
CREATE UNIQUE INDEX "person_email_key" ON "person"("email");

-- CreateIndex
CREATE UNIQUE INDEX "session_token_key" ON "session"("token");

-- CreateIndex
CREATE INDEX "session_userId_idx" ON "session"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "account_userId_providerId_key" ON "account"("userId", "providerId");

-- CreateIndex
CREATE INDEX "verification_identifier_idx" ON "verification"("identifier");

-- CreateIndex
CREATE INDEX "two_factor_userId_idx" ON "two_factor"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "invitation_tokenHash_key" ON "invitation"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "api_token_tokenHash_key" ON "api_token"("tokenHash");

-- CreateIndex
CREATE INDEX "api_token_personId_idx" ON "api_token"("personId");

-- CreateIndex
CREATE UNIQUE INDEX "department_name_key" ON "department"("name");

-- CreateIndex
CREATE UNIQUE INDEX "category_name_key" ON "category"("name");

-- CreateIndex
CREATE UNIQUE INDEX "allowance_name_key" ON "allowance"("name");

-- CreateIndex
CREATE INDEX "rate_date_currency_source_idx" ON "rate"("date", "currency", "source");

-- CreateIndex
CREATE INDEX "receipt_hash_idx" ON "receipt"("hash");

-- CreateIndex
CREATE INDEX "receipt_ownerId_createdAt_idx" ON "receipt"("ownerId", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "card_line_receiptId_key" ON "card_line"("receiptId");

-- CreateIndex
CREATE INDEX "card_line_personId_open_date_id_idx" ON "card_line"("personId", "open", "date", "id");

-- CreateIndex
CREATE UNIQUE INDEX "card_line_personId_fingerprint_key" ON "card_line"("personId", "fingerprint");

-- CreateIndex
CREATE UNIQUE INDEX "request_number_key" ON "request"("number");

-- CreateIndex
CREATE INDEX "request_requesterId_number_idx" ON "request"("requesterId", "number");

-- CreateIndex
CREATE INDEX "request_requesterId_submittedAt_idx" ON "request"("requesterId", "submittedAt") WHERE (automatic);

-- CreateIndex
CREATE INDEX "request_status_number_idx" ON "request"("status", "number");

-- CreateIndex
CREATE INDEX "request_stuck_idx" ON "request"("number") WHERE (stuck);

-- CreateIndex
CREATE INDEX "request_payable_idx" ON "request"("number") WHERE (payable);

-- CreateIndex
CREATE INDEX "request_dueAt_idx" ON "request"("dueAt") WHERE ("dueAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "request_preApprovalId_idx" ON "request"("preApprovalId") WHERE ("preApprovalId" IS NOT NULL);

-- CreateIndex
CREATE INDEX "request_settledAt_idx" ON "request"("settledAt");

-- CreateIndex
CREATE INDEX "request_waitingSince_idx" ON "request"("waitingSince") WHERE (status = 'pending'::"RequestStatus");

-- CreateIndex
CREATE INDEX "request_line_spendKey_date_idx" ON "request_line"("spendKey", "date");

-- CreateIndex
CREATE INDEX "request_line_date_idx" ON "request_line"("date");

-- CreateIndex
CREATE INDEX "card_personId_askedAt_requestId_idx" ON "card"("personId", "askedAt", "requestId") WHERE (open);

-- CreateIndex
CREATE INDEX "card_personId_answeredAt_requestId_idx" ON "card"("personId", "answeredAt", "requestId");

-- CreateIndex
CREATE UNIQUE INDEX "event_requestId_seq_key" ON "event"("requestId", "seq");

-- CreateIndex
CREATE INDEX "request_words_words_idx" ON "request_words" USING GIN ("words");

-- CreateIndex
CREATE INDEX "notification_personId_idx" ON "notification"("personId") WHERE ("inDigest");

-- CreateIndex
CREATE INDEX "delivery_troubled_idx" ON "delivery"("id") WHERE (error IS NOT NULL);

-- CreateIndex
CREATE UNIQUE INDEX "payout_number_key" ON "payout"("number");

-- CreateIndex
CREATE UNIQUE INDEX "payment_payoutId_position_key" ON "payment"("payoutId", "position");

-- CreateIndex
CREATE INDEX "payment_item_requestId_idx" ON "payment_item"("requestId") WHERE (NOT live);

-- CreateIndex
CREATE UNIQUE INDEX "one_live_payout_for_a_request" ON "payment_item"("requestId") WHERE (live);

-- CreateIndex
CREATE INDEX "adjustment_paymentId_idx" ON "adjustment"("paymentId");

-- CreateIndex
CREATE INDEX "journal_entry_batchNumber_id_idx" ON "journal_entry"("batchNumber", "id");

-- CreateIndex
CREATE INDEX "journal_entry_requestId_idx" ON "journal_entry"("requestId") WHERE ("batchNumber" IS NULL);

-- AddForeignKey
ALTER TABLE "person" ADD CONSTRAINT "person_managerId_fkey" FOREIGN KEY ("managerId") REFERENCES "person"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "person" ADD CONSTRAINT "person_departmentId_fkey" FOREIGN KEY ("departmentId") REFERENCES "department"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "session" ADD CONSTRAINT "session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "account" ADD CONSTRAINT "account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "two_factor" ADD CONSTRAINT "two_factor_userId_fkey" FOREIGN KEY ("userId") REFERENCES "person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "invitation" ADD CONSTRAINT "invitation_personId_fkey" FOREIGN KEY ("personId") REFERENCES "person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "api_token" ADD CONSTRAINT "api_token_personId_fkey" FOREIGN KEY ("personId") REFERENCES "person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "receipt_file" ADD CONSTRAINT "receipt_file_receiptId_fkey" FOREIGN KEY ("receiptId") REFERENCES "receipt"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "request_receipt" ADD CONSTRAINT "request_receipt_receiptId_fkey" FOREIGN KEY ("receiptId") REFERENCES "receipt"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "request_receipt" ADD CONSTRAINT "request_receipt_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "request"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "card_line" ADD CONSTRAINT "card_line_receiptId_fkey" FOREIGN KEY ("receiptId") REFERENCES "receipt"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "delegation" ADD CONSTRAINT "delegation_personId_fkey" FOREIGN KEY ("personId") REFERENCES "person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "delegation" ADD CONSTRAINT "delegation_delegateId_fkey" FOREIGN KEY ("delegateId") REFERENCES "person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "budget" ADD CONSTRAINT "budget_departmentId_fkey" FOREIGN KEY ("departmentId") REFERENCES "department"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "budget" ADD CONSTRAINT "budget_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "category"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "budget_use" ADD CONSTRAINT "budget_use_budgetId_fkey" FOREIGN KEY ("budgetId") REFERENCES "budget"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "request" ADD CONSTRAINT "request_requesterId_fkey" FOREIGN KEY ("requesterId") REFERENCES "person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "request_line" ADD CONSTRAINT "request_line_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "request"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "request_line" ADD CONSTRAINT "request_line_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "category"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "card" ADD CONSTRAINT "card_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "request"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "event" ADD CONSTRAINT "event_requestId_fkey" FOREIGN KEY ("requestId") REFERENCES "request"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "payment" ADD CONSTRAINT "payment_payoutId_fkey" FOREIGN KEY ("payoutId") REFERENCES "payout"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "payment_item" ADD CONSTRAINT "payment_item_paymentId_fkey" FOREIGN KEY ("paymentId") REFERENCES "payment"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "adjustment" ADD CONSTRAINT "adjustment_paymentId_fkey" FOREIGN KEY ("paymentId") REFERENCES "payment"("id") ON DELETE RESTRICT ON UPDATE CASCADE;


-- The history can be added to, and nothing else.
CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION 'The table % is append-only.', TG_TABLE_NAME;
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "event" EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "policy" EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "payment" EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON "adjustment" EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON "journal_entry"
  FOR EACH ROW WHEN (OLD."batchNumber" IS NOT NULL) EXECUTE FUNCTION refuse_change();
