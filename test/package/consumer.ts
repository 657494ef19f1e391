// A strict TypeScript program that uses the installed package. scripts/check-package.mjs compiles and runs it.
import { createEngine, GistqlError, readDocument, type SummaryOptions } from "gistql";

const engine = await createEngine({ databaseUrl: null });
const options: SummaryOptions = { sentences: 1, query: "snow" };
const documents = [await readDocument("node_modules/gistql/examples/en/bus-report.txt")];

const summary = await engine.summarize({ documents, options }, { rationale: true, features: true });
const position: number = summary.sentences[0].features.position;
console.log(JSON.stringify({ text: summary.text, rationale: summary.rationale.text, position }));

// @ts-expect-error: it was not asked for, so it may be absent
() => summary.candidates.length;
// @ts-expect-error: there is no such method
await engine.summarize({ documents, options: { method: "MAGIC" } }).catch((error: unknown) => {
  if (!(error instanceof GistqlError) || error.code !== "BAD_USER_INPUT") throw error;
});
await engine.close();
