CREATE TABLE "rate_change" (
    "id" UUID NOT NULL,
    "byId" UUID,
    "wrong" JSONB,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "rate_change_pkey" PRIMARY KEY ("id")
);
