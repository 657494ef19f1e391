CREATE TABLE "Review" (
    "key" TEXT NOT NULL,
    "documentIds" UUID[],
    "content" TEXT NOT NULL,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("key")
);

CREATE INDEX "Review_documentIds_idx" ON "Review" USING GIN ("documentIds");
