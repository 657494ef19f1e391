import { Document } from "@langchain/core/documents";
import { BaseDocumentCompressor } from "@langchain/core/retrievers/document_compressors";
import { RunnableLambda, RunnablePassthrough } from "@langchain/core/runnables";
import { FakeRetriever } from "@langchain/core/utils/testing";
import { countTokens } from "gpt-tokenizer";
import { afterAll, expect, it } from "vitest";
import { createEngine } from "../../src/library/index.ts";
import { GistqlCompressor } from "../../src/library/langchain.ts";
import { shareGraphsWith } from "../support/commands.ts";
import { floods, readExample } from "../support/examples.ts";
import { temporaryFolder, withEmptyDatabase } from "../support/folders.ts";

const dataDir = withEmptyDatabase(temporaryFolder());
shareGraphsWith(dataDir);
const engine = await createEngine({ dataDir, databaseUrl: null });
afterAll(engine.close);

const byWords = (options) => new GistqlCompressor({ engine, method: "LEXICAL_COVERAGE", ...options });
const documentsOf = (...texts) =>
  texts.map((pageContent, at) => new Document({ pageContent, id: `${at}`, metadata: { source: `${at}.txt` } }));

it("cuts a retriever's documents down to the answer in a chain, and keeps their sources", async () => {
  const retrieved = documentsOf(readExample("en/library-report"), ...floods);
  const compressor = new GistqlCompressor({ engine, tokens: 60 });
  expect(compressor).toBeInstanceOf(BaseDocumentCompressor);
  const chain = RunnablePassthrough.assign({
    documents: RunnableLambda.from(({ query }) => query).pipe(new FakeRetriever({ output: retrieved })),
  }).pipe(({ documents, query }) => compressor.compressDocuments(documents, query));
  const kept = await chain.invoke({ query: "When will the trains run?" });

  expect(kept.map(({ pageContent }) => pageContent).join()).toContain("Trains");
  expect(kept.reduce((total, { pageContent }) => total + countTokens(pageContent), 0)).toBeLessThanOrEqual(60);
  for (const document of kept) {
    const { source, relevanceScore, gistql } = document.metadata;
    expect(document).toBeInstanceOf(Document);
    expect([source, relevanceScore >= 0 && relevanceScore <= 1]).toEqual([`${document.id}.txt`, true]);
    const [{ start, end }] = gistql.spans;
    expect(document.pageContent).toContain(retrieved[document.id].pageContent.slice(start, end).slice(-20));
  }
  expect(retrieved[1].metadata).toEqual({ source: "1.txt" });
});

it("takes what retrievers really give: nothing, blanks, and broken characters", async () => {
  const compress = (...texts) => byWords({ sentences: 1 }).compressDocuments(documentsOf(...texts), "rain");
  expect([await compress(), await compress("", " \n")]).toEqual([[], []]);
  expect(await compress("", "Rain fell\0all day in the valley. \ud83c")).toMatchObject([
    { id: "1", pageContent: expect.stringContaining("Rain fell all day in the valley.") },
  ]);
});

it("never exceeds a cap unless it is told that it may", async () => {
  const compress = (options) => byWords({ tokens: 2, ...options }).compressDocuments(documentsOf(floods[0]), "homes");
  expect(await compress()).toEqual([]);
  expect(await compress({ strict: false })).toMatchObject([
    { metadata: { gistql: { notes: [{ code: "OVER_BUDGET" }] } } },
  ]);
  await expect(compress({ tokens: 0 })).rejects.toThrow("options.tokens: must be 1 or more");
});
