import { hash } from "node:crypto";
import { notConfigured } from "../llm/errors.ts";
import { askEditor, type Choice, comparisonOf, haveSameSentences, type Opinion } from "../llm/review.ts";
import type { ReviewedDocument } from "../store/reviews.ts";
import { primaryLanguage } from "../text/languages/index.ts";
import type { Sentence } from "./document.ts";
import type { Rationale } from "./rationale.ts";
import type { Subject } from "./subject.ts";
import type { Summary } from "./summary.ts";

const VERDICTS = { A: "SUMMARY", B: "BASELINE", TIE: "TIE" } as const satisfies Record<Choice, string>;

export interface Review {
  reasoning: string;
  verdict: (typeof VERDICTS)[Choice];
  model: string;
  citations: { number: number; index: number; sentence: Sentence; documentIndex: number }[];
  notes: Opinion["notes"];
  cached: boolean;
}

const SAME_SENTENCES: Record<string, string> = {
  en: "A and B hold the same sentences.",
  vi: "A và B gồm các câu giống nhau.",
};

/** A language model's comparison of a summary with its baseline. */
export async function reviewOf(rationale: Rationale): Promise<Review> {
  const { subject } = rationale.summary.parts;
  const { opinion, model, cached = false } = await opinionOn(rationale, subject);
  const { reasoning, choice, cited, notes } = opinion;
  const citations = cited.map((index) => rationale.summary.locate({ index, number: index + 1 }));
  return { reasoning, verdict: VERDICTS[choice], model, citations, notes, cached };
}

async function opinionOn({ summary, baseline, language }: Rationale, subject: Subject) {
  const { reviewer, reviews, caller } = subject.services;
  if (!reviewer) throw notConfigured();
  const { name: model, contextTokens } = reviewer.model;
  const linesOf = ({ parts }: Summary) => parts.picks.map(({ index }) => ({ index, text: subject.texts[index] }));
  const [a, b] = [summary, baseline].map(linesOf);
  if (haveSameSentences(a, b)) return { model, opinion: tie(language) };

  const { query } = summary.parts.plan;
  const comparison = comparisonOf({ ...subject.source, query: query ? { text: query } : undefined }, a, b, language);
  const key = hash("sha256", JSON.stringify([model, contextTokens, comparison.instructions, comparison.context]));
  const stored = storedDocumentsOf(subject);
  const kept = stored && (await reviews.find(key));
  if (kept) return { model, opinion: JSON.parse(kept) as Opinion, cached: true };

  caller?.admitReview();
  const keptWith = subject.cache === "NONE" ? undefined : stored;
  const call = async (signal: AbortSignal) => {
    const opinion = await askEditor({ ...reviewer, signal }, comparison);
    if (keptWith) await reviews.keep(key, JSON.stringify(opinion), keptWith);
    return opinion;
  };
  // A call that keeps nothing must not stand in for one that does.
  const callKey = [key, keptWith?.map(({ id }) => id)].join();
  return { model, opinion: await reviewer.calls.join(callKey, call, caller?.signal) };
}

function tie(language: string): Opinion {
  const notes: Opinion["notes"] = [
    { code: "SAME_SENTENCES", message: "The two summaries are the same, so the model was not asked." },
  ];
  return { reasoning: SAME_SENTENCES[primaryLanguage(language)], choice: "TIE", cited: [], notes };
}

/** Undefined unless all of them are stored. */
function storedDocumentsOf({ documents }: Subject): ReviewedDocument[] | undefined {
  const stored = documents.flatMap(({ id, title = null, text }) => (id ? { id, title, text } : []));
  return stored.length === documents.length ? stored : undefined;
}
