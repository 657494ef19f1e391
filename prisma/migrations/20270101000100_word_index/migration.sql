ALTER TYPE "JobKind" ADD VALUE 'INDEX';

CREATE TABLE "Chunk" (
    "documentId" UUID NOT NULL,
    "place" INTEGER NOT NULL,
    "terms" tsvector NOT NULL,

    CONSTRAINT "Chunk_pkey" PRIMARY KEY ("documentId", "place"),
    CONSTRAINT "Chunk_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- Every search reads the whole list of pending entries, so it is kept short.
CREATE INDEX "Chunk_terms_idx" ON "Chunk" USING GIN ("terms") WITH (gin_pending_list_limit = 256);

CREATE TABLE "Unindexed" (
    "documentId" UUID NOT NULL,
    "corpusId" UUID NOT NULL,

    CONSTRAINT "Unindexed_pkey" PRIMARY KEY ("documentId"),
    CONSTRAINT "Unindexed_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE INDEX "Unindexed_corpusId_idx" ON "Unindexed"("corpusId");

CREATE INDEX "Document_corpusId_language_idx" ON "Document"("corpusId", "language");

INSERT INTO "Unindexed" SELECT "id", "corpusId" FROM "Document";
