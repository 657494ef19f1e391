// The same for gistql/langchain, once its peer is installed.
import { Document } from "@langchain/core/documents";
import type { BaseDocumentCompressor } from "@langchain/core/retrievers/document_compressors";
import { createEngine } from "gistql";
import { GistqlCompressor } from "gistql/langchain";

const engine = await createEngine({ databaseUrl: null });
const compressor: BaseDocumentCompressor = new GistqlCompressor({ engine, tokens: 10, method: "LEXICAL_COVERAGE" });
const pageContent = "The buses ran on time in May. Snow closed the upper road on three days.";
const [kept] = await compressor.compressDocuments([new Document({ pageContent })], "snow");
console.log(kept.pageContent);
await engine.close();
