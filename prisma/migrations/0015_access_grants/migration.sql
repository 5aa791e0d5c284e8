ALTER TABLE "person" ADD COLUMN "holdConfirmerIds" UUID[] DEFAULT ARRAY[]::UUID[],
ADD COLUMN "newEmailConfirmerIds" UUID[] DEFAULT ARRAY[]::UUID[];

CREATE TABLE "access_grant" (
    "id" UUID NOT NULL,
    "personId" UUID NOT NULL,
    "what" TEXT NOT NULL,
    "adminId" UUID NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "access_grant_pkey" PRIMARY KEY ("id")
);

ALTER TABLE "access_grant" ADD CONSTRAINT "access_grant_personId_fkey" FOREIGN KEY ("personId") REFERENCES "person"("id") ON DELETE CASCADE ON UPDATE CASCADE;
