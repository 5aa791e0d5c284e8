CREATE TYPE "InterruptStatus" AS ENUM ('pending', 'answered', 'cancelled');

CREATE TABLE "interrupt" (
    "id" UUID NOT NULL,
    "number" SERIAL NOT NULL,
    "ownerId" UUID NOT NULL,
    "agentThreadId" TEXT NOT NULL,
    "agentInterruptId" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "tokenName" TEXT NOT NULL,
    "tokenIds" UUID[],
    "askIds" UUID[],
    "title" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "responseSchema" TEXT,
    "status" "InterruptStatus" NOT NULL,
    "resume" TEXT,
    "answeredById" UUID,
    "postedAt" TIMESTAMPTZ(3) NOT NULL,
    "closedAt" TIMESTAMPTZ(3),
    "history" JSONB NOT NULL,
    "version" INTEGER NOT NULL,
    "checkpointId" TEXT NOT NULL,
    "interruptId" TEXT,
    "pause" JSONB,
    "waitingSince" TIMESTAMPTZ(3),
    "dueAt" TIMESTAMPTZ(3),
    "missedDeadlines" INTEGER NOT NULL,

    CONSTRAINT "interrupt_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "interrupt_card" (
    "interruptId" UUID NOT NULL,
    "personId" UUID NOT NULL,
    "open" BOOLEAN NOT NULL,
    "askedAt" TIMESTAMPTZ(3) NOT NULL,
    "answer" TEXT,
    "answeredAt" TIMESTAMPTZ(3),

    CONSTRAINT "interrupt_card_pkey" PRIMARY KEY ("interruptId","personId"),
    CONSTRAINT "interrupt_card_interruptId_fkey" FOREIGN KEY ("interruptId") REFERENCES "interrupt"("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

CREATE UNIQUE INDEX "interrupt_number_key" ON "interrupt"("number");
CREATE UNIQUE INDEX "interrupt_ownerId_agentThreadId_agentInterruptId_key" ON "interrupt"("ownerId", "agentThreadId", "agentInterruptId");
CREATE INDEX "interrupt_status_ownerId_idx" ON "interrupt"("status", "ownerId");
CREATE INDEX "interrupt_dueAt_idx" ON "interrupt"("dueAt") WHERE ("dueAt" IS NOT NULL);
CREATE INDEX "interrupt_card_personId_open_idx" ON "interrupt_card"("personId", "open");

ALTER TABLE "notification" ADD COLUMN "interruptId" UUID;
