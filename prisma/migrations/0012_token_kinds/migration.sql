-- A value added to an enum cannot be used in the same transaction, so the type is replaced.
ALTER TYPE "TokenScope" RENAME TO "OldTokenScope";
CREATE TYPE "TokenScope" AS ENUM ('read', 'file', 'decide', 'manage', 'ask');

ALTER TABLE "api_token"
  ALTER COLUMN "scopes" DROP DEFAULT,
  ALTER COLUMN "scopes" TYPE "TokenScope"[] USING "scopes"::text[]::"TokenScope"[],
  ALTER COLUMN "scopes" SET DEFAULT ARRAY['read', 'file', 'decide', 'manage', 'ask']::"TokenScope"[],
  ADD COLUMN "assistant" BOOLEAN NOT NULL DEFAULT false;

DROP TYPE "OldTokenScope";

-- Tokens without an expiry were made before there were scopes, and may do all that their owner may.
UPDATE "api_token" SET "scopes" = DEFAULT WHERE "expiresAt" IS NULL;
