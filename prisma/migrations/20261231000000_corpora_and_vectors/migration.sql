CREATE TABLE "Corpus" (
    "id" UUID NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "encoder" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "pendingClusters" INTEGER NOT NULL DEFAULT 0,
    "countedClusters" INTEGER NOT NULL DEFAULT 0,
    "leadRatio" BIGINT NOT NULL DEFAULT 0,
    "firstThirdShare" BIGINT NOT NULL DEFAULT 0,
    "poolSimilarity" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "Corpus_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Cluster" (
    "id" UUID NOT NULL,
    "corpusId" UUID NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,
    "pending" BOOLEAN NOT NULL DEFAULT false,
    "leadRatio" BIGINT,
    "firstThirdShare" BIGINT,
    "poolSimilarity" BIGINT,

    CONSTRAINT "Cluster_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "Document" (
    "id" UUID NOT NULL,
    "corpusId" UUID NOT NULL,
    "clusterId" UUID NOT NULL,
    "key" TEXT COLLATE "C" NOT NULL,
    "title" TEXT,
    "text" TEXT NOT NULL,
    "language" TEXT NOT NULL,
    "url" TEXT,
    "publishedAt" TIMESTAMP(3) NOT NULL,
    "metadata" TEXT,
    "spans" INTEGER[],
    "splitterVersion" INTEGER NOT NULL,

    CONSTRAINT "Document_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "SentenceUse" (
    "hash" BYTEA NOT NULL,
    "documentId" UUID NOT NULL,

    CONSTRAINT "SentenceUse_pkey" PRIMARY KEY ("hash","documentId")
);

CREATE TABLE "Encoder" (
    "fingerprint" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "dimensions" INTEGER NOT NULL,

    CONSTRAINT "Encoder_pkey" PRIMARY KEY ("fingerprint")
);

CREATE TABLE "Vector" (
    "hash" BYTEA NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "floats" BYTEA NOT NULL,
    "truncated" BOOLEAN NOT NULL,
    "serial" BIGSERIAL NOT NULL,

    CONSTRAINT "Vector_pkey" PRIMARY KEY ("hash","fingerprint")
);

CREATE UNIQUE INDEX "Corpus_name_key" ON "Corpus"("name");

CREATE INDEX "Cluster_corpusId_updatedAt_key_idx" ON "Cluster"("corpusId", "updatedAt" DESC, "key");

CREATE INDEX "Cluster_corpusId_pending_id_idx" ON "Cluster"("corpusId", "pending", "id");

CREATE UNIQUE INDEX "Cluster_corpusId_key_key" ON "Cluster"("corpusId", "key");

CREATE INDEX "Document_corpusId_publishedAt_key_idx" ON "Document"("corpusId", "publishedAt", "key");

CREATE INDEX "Document_clusterId_publishedAt_key_idx" ON "Document"("clusterId", "publishedAt", "key");

CREATE UNIQUE INDEX "Document_corpusId_key_key" ON "Document"("corpusId", "key");

CREATE INDEX "SentenceUse_documentId_idx" ON "SentenceUse"("documentId");

CREATE UNIQUE INDEX "Vector_serial_key" ON "Vector"("serial");

ALTER TABLE "Cluster" ADD CONSTRAINT "Cluster_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Document" ADD CONSTRAINT "Document_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Document" ADD CONSTRAINT "Document_clusterId_fkey" FOREIGN KEY ("clusterId") REFERENCES "Cluster"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "SentenceUse" ADD CONSTRAINT "SentenceUse_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "Vector" ADD CONSTRAINT "Vector_fingerprint_fkey" FOREIGN KEY ("fingerprint") REFERENCES "Encoder"("fingerprint") ON DELETE CASCADE ON UPDATE CASCADE;
