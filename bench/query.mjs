// Measures query focus. See docs/quality.md. The questions in questions.json are model-written.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openEngine } from "../dist/cli/eval.js";
import { bm25, takeTop } from "../dist/evaluate/bm25.js";
import { splitReference } from "../dist/evaluate/dataset.js";
import { createScorer } from "../dist/evaluate/rouge.js";
import { dot, mean, sum } from "../dist/lib/math.js";
import { countWords } from "../dist/text/words.js";
import { readClusters } from "./articles.mjs";
import { SETS } from "./sets.mjs";

const METHODS = ["COVERAGE", "LEXICAL_COVERAGE"];
const WORDS = 60;
/** The constants were chosen on the clusters before these. */
const HELD_OUT = { multinews: SETS.multinews.fitted, vims: SETS.vims.fitted };

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Usage: npm run bench:query -- DATA_FOLDER");
const questions = JSON.parse(readFileSync(new URL("questions.json", import.meta.url), "utf8"));
const percent = (share) => Number((100 * share).toFixed(1));

const engine = await openEngine();
try {
  console.log("Four unrelated articles and a question about one: % of picks from that one, of 3 sentences");
  console.table({
    English: await measureJoined("cnndm", "en"),
    Vietnamese: await measureJoined("vnds", "vi"),
    "English on Vietnamese": await measureJoined("vnds", "en"),
  });
  for (const [set, skip] of Object.entries(HELD_OUT)) {
    console.log(`${set}: ROUGE of ${WORDS} words against the reference sentence that was the query`);
    console.table(await measureCover(read(set).slice(skip)));
  }
} finally {
  await engine.close();
}

function read(set) {
  return readClusters(join(folder, `${set}.jsonl`));
}

async function measureJoined(set, language) {
  const clusters = read(set);
  const row = {};
  for (const method of METHODS) {
    const [apart, pasted] = [[], []];
    for (const [id, asked] of Object.entries(questions[set])) {
      const at = clusters.findIndex((cluster) => cluster.id === id);
      const documents = clusters.slice(at - (at % 4), at - (at % 4) + 4).flatMap((cluster) => cluster.documents);
      const isFromIt = ({ sentence }) => documents[at % 4].text.includes(sentence.text);
      const options = { method, query: asked[language] };
      apart.push(...(await engine.summarize({ documents, options })).sentences.map(isFromIt));
      const text = documents.map((document) => document.text).join("\n\n");
      pasted.push(...(await engine.summarize({ documents: [{ text }], options })).sentences.map(isFromIt));
    }
    row[method] = percent(mean(apart));
    row[`${method}, as one text`] = percent(mean(pasted));
  }
  return row;
}

async function measureCover(clusters) {
  const scores = Object.fromEntries([...METHODS, "BM25", "cosine"].map((name) => [name, []]));
  for (const [at, { documents, references, language }] of clusters.entries()) {
    const sentences = splitReference(references[0], language).filter((text) => countWords(text) >= 8);
    if (sentences.length === 0) continue;
    const query = sentences[at % sentences.length];
    const scorer = createScorer([[query]], language);
    const record = (name, picks) =>
      scores[name].push({ ...scorer.scoreGrams(picks), words: sum(picks.map(countWords)) });

    const summarize = (method) => engine.summarize({ documents, options: { method, query, words: WORDS } });
    const summaries = await Promise.all(METHODS.map(summarize));
    const source = await engine.steps.split(documents);
    const texts = source.documents.flatMap(({ sentences }) => sentences);
    const { vectors, query: encoded } = await engine.steps.encode(summaries[0].encoder, source, query);
    for (const { method, sentences: picks } of summaries)
      record(
        method,
        picks.map(({ sentence, documentIndex }) => source.documents[documentIndex].sentences[sentence.index]),
      );
    record("BM25", takeTop(texts, bm25(texts.map(scorer.tokensOf), scorer.tokensOf(query)), WORDS));
    record(
      "cosine",
      takeTop(
        texts,
        vectors.map((vector) => dot(vector, encoded.vector)),
        WORDS,
      ),
    );
  }
  const rowOf = (all) => ({
    "ROUGE-1 recall": percent(mean(all.map(({ rouge1 }) => rouge1.recall))),
    "ROUGE-2 recall": percent(mean(all.map(({ rouge2 }) => rouge2.recall))),
    "ROUGE-1 F1": percent(mean(all.map(({ rouge1 }) => rouge1.f1))),
    words: Math.round(mean(all.map(({ words }) => words))),
    clusters: all.length,
  });
  return Object.fromEntries(Object.entries(scores).map(([name, all]) => [name, rowOf(all)]));
}
