ALTER TABLE "Document" ADD COLUMN "structure" TEXT;
