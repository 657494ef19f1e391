// Asking a corpus: how often the answer is kept, and what a hundred times the documents cost.
import { readFileSync } from "node:fs";
import { draftOf } from "../../dist/engine/corpus/writes.js";
import { readSettings } from "../../dist/engine/settings.js";
import { keptIn } from "../../dist/evaluate/questions.js";
import { openDatabase } from "../../dist/store/database.js";
import { putDocuments } from "../../dist/store/put-documents.js";
import { splitDocument } from "../../dist/text/split-document.js";
import { withEngine } from "../engine.mjs";
import { MODEL } from "../peer.mjs";
import { quantile, report, secondsOf } from "../report.mjs";

const SIZES = [1000, 100_000];
const TIMED = 30;
const SENTENCES_IN_FILLER = 3;
const BATCH = 2000;

export function measure({ path }) {
  const questions = readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const poolOf = (some) => [
    ...new Map(some.flatMap(({ documents }) => documents.map((one) => [one.text, one]))).values(),
  ];
  return withEngine(async (engine, url) => {
    const database = await openDatabase(readSettings({ DATABASE_URL: url }), console.error);
    // Past the encoder, since the corpus's statistics would take hours and no search needs them.
    let stored = 0;
    const put = async (corpus, documents) => {
      const drafts = [];
      for (const given of documents) {
        const document = { ...given, language: "en" };
        drafts.push(await draftOf({ ...document, ...splitDocument(document) }, String(stored++)));
      }
      await putDocuments(database.prisma, corpus, MODEL, drafts);
    };
    const ask = (corpus, { query }) => engine.summarize({ corpus, options: { query, words: 100 } });
    try {
      const pool = poolOf(questions);
      await put("pooled", pool);
      let kept = 0;
      for (const question of questions)
        kept += keptIn((await ask("pooled", question)).text, { ...question, supporting: [] }).answer;
      report(`answers in 100 words, of ${pool.length} documents`, `${kept} of ${questions.length}`);

      const timed = questions.slice(0, TIMED);
      const sentences = pool.flatMap(({ text }) =>
        splitDocument({ text, language: "en" }).spans.map(({ start, end }) => text.slice(start, end)),
      );
      await put("growing", poolOf(timed));
      let size = poolOf(timed).length;
      for (const wanted of SIZES) {
        while (size < wanted) {
          const fillers = Array.from({ length: Math.min(BATCH, wanted - size) }, () => fillerAt(sentences, size++));
          await put("growing", fillers);
        }
        await database.prisma.$executeRaw`VACUUM ANALYZE`;
        await timeQuestions(engine, size, timed, ask);
      }
    } finally {
      await database.close();
    }
  });
}

/** Another mix of the pool's sentences, so that a word's matches grow with the corpus. */
function fillerAt(sentences, at) {
  const stride = 97 + Math.floor(at / sentences.length);
  return {
    text: Array.from(
      { length: SENTENCES_IN_FILLER },
      (_, place) => sentences[(at + place * stride) % sentences.length],
    ).join(" "),
  };
}

/** The first round stores the vectors. Nothing is left in memory for the second. */
async function timeQuestions(engine, size, questions, ask) {
  const store = await engine.store();
  const corpus = await store.find.corpus("growing");
  for (const question of questions) await ask("growing", question);
  await engine.forget();
  const [finding, whole] = [[], []];
  for (const question of questions) {
    whole.push(await secondsOf(() => ask("growing", question)));
    finding.push(await secondsOf(() => store.retrieve(corpus, question.query, {}, 10)));
  }
  const median = (seconds) => (1000 * quantile(seconds, 0.5)).toFixed(0);
  report(
    `a question of ${size.toLocaleString("en")} documents`,
    `median ${median(whole)} ms; the search alone ${median(finding)} ms`,
  );
}
