// Question sets: how often a summary under the question still holds its answer.
import type { Engine, SummaryOptions } from "../engine/index.ts";
import { GistqlError } from "../lib/errors.ts";
import { mean } from "../lib/math.ts";
import { normalize } from "../text/normalize.ts";
import { hasUnspacedScript } from "../text/scripts.ts";
import { countWords, scoringWords } from "../text/words.ts";
import { bm25, takeTop } from "./bm25.ts";
import { sentencesOf } from "./dataset.ts";
import { blame, type Question } from "./input.ts";
import type { FilePlan, Watcher } from "./plan.ts";
import { createScorer } from "./rouge.ts";

const OPTIONS = {
  COVERAGE: {},
  NO_RERANK: { rerank: false },
  LEXICAL_COVERAGE: { method: "LEXICAL_COVERAGE" },
} satisfies Record<string, SummaryOptions>;

export type Trimmer = keyof typeof OPTIONS | "BM25";
export const TRIMMERS = [...Object.keys(OPTIONS), "BM25"] as Trimmer[];

const DEFAULT_WORDS = 100;

/** Of one context, 0 or 1; or of many, a share. Null where there is nothing to look for. */
interface Kept {
  answer: number | null;
  /** Every supporting sentence. */
  support: number | null;
  /** It has the note QUERY_UNMATCHED. */
  unmatched: number | null;
  words: number | null;
}

export interface QuestionResults {
  path: string;
  questions: number;
  cap: number;
  systems: (Kept & { name: Trimmer })[];
}

export async function evaluateQuestions(
  engine: Engine,
  files: FilePlan<Question>[],
  trimmers: Trimmer[],
  watcher: Watcher,
): Promise<QuestionResults[]> {
  const results: QuestionResults[] = [];
  for (const { path, entries, words = DEFAULT_WORDS, encoder } of files) {
    const kept = trimmers.map((): Kept[] => []);
    for (const [at, question] of entries.entries()) {
      for (const [place, name] of trimmers.entries()) {
        const context = await trim(engine, question, name, { words, encoder }).catch((error) =>
          blame(question.line, error),
        );
        kept[place].push({
          ...keptIn(context.text, question),
          unmatched: context.unmatched,
          words: countWords(context.text),
        });
      }
      watcher.onProgress(`Asking ${path}`, at + 1, entries.length);
    }
    const systems = trimmers.map((name, place) => ({ name, ...meanOf(kept[place]) }));
    results.push({ path, questions: entries.length, cap: words, systems });
  }
  return results;
}

async function trim(
  engine: Engine,
  { documents, query }: Question,
  name: Trimmer,
  options: { words: number; encoder?: string },
): Promise<{ text: string; unmatched: number | null }> {
  if (name === "BM25") {
    const source = await engine.steps.split(documents);
    const texts = sentencesOf(source);
    const { tokensOf } = createScorer([[query]], source.documents[0].language);
    const scores = bm25(texts.map(tokensOf), tokensOf(normalize(query)));
    return { text: takeTop(texts, scores, options.words).join(" "), unmatched: null };
  }
  const { text, notes } = await engine.summarize({
    documents,
    options: { ...options, ...OPTIONS[name], query, strict: true },
  });
  // A figure from without the reranker must not pass for one with it.
  const outage = notes.find(({ code }) => code === "NOT_RERANKED");
  if (outage) throw new GistqlError("ENCODER_UNAVAILABLE", outage.message);
  return { text, unmatched: Number(notes.some(({ code }) => code === "QUERY_UNMATCHED")) };
}

/** No text need hold these to give them as its answer. */
const VERDICTS = ["yes", "no"];
/** A summary may drop a sentence's connective or dateline. */
const MAX_WORDS_DROPPED = 3;

/** Whole words are compared, without case or punctuation. */
export function keptIn(context: string, { answers, supporting }: Pick<Question, "answers" | "supporting">) {
  const wordsOf = (text: string) => scoringWords(normalize(text));
  const words = wordsOf(context);
  const [spaced, joined] = [` ${words.join(" ")} `, words.join("")];
  // Where words are not spaced, their bounds depend on what stands around them.
  const holds = (part: string[]) =>
    hasUnspacedScript(part.join("")) ? joined.includes(part.join("")) : spaced.includes(` ${part.join(" ")} `);
  const quotable = answers.map(wordsOf).filter((answer) => !VERDICTS.includes(answer.join(" ")));
  const isQuoted = (sentence: string[]) => holds(sentence.slice(Math.min(MAX_WORDS_DROPPED, sentence.length >> 2)));
  return {
    answer: quotable.length > 0 ? Number(quotable.some(holds)) : null,
    support: supporting.length > 0 ? Number(supporting.map(wordsOf).every(isQuoted)) : null,
  };
}

function meanOf(all: Kept[]): Kept {
  const of = (key: keyof Kept) => {
    const values = all.flatMap((kept) => kept[key] ?? []);
    return values.length > 0 ? mean(values) : null;
  };
  return { answer: of("answer"), support: of("support"), unmatched: of("unmatched"), words: of("words") };
}
