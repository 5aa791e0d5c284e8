ALTER TABLE "import" ADD COLUMN "layout" TEXT, ADD COLUMN "answers" JSONB;
