// A language model's comparison of a summary with its baseline.
import { hash, randomUUID } from "node:crypto";
import { SharedCalls } from "../lib/shared-calls.ts";
import { openLanguageModel } from "../llm/client.ts";
import { notConfigured } from "../llm/errors.ts";
import type { Consultant } from "../llm/prompt.ts";
import { askEditor, type Choice, comparisonOf, haveSameSentences, type Opinion } from "../llm/review.ts";
import type { ReviewCache, ReviewedDocument } from "../store/reviews.ts";
import { primaryLanguage } from "../text/languages/index.ts";
import type { Caller } from "./caller.ts";
import type { Document } from "./document.ts";
import { type CacheMode, NO_MEMORY } from "./memory.ts";
import type { Settings } from "./settings.ts";
import type { LoadedSource } from "./source.ts";
import type { TaskRunner } from "./threads/task-runner.ts";

export interface Reviewer extends Consultant {
  calls: SharedCalls<Opinion>;
}

export interface Review extends Omit<Opinion, "choice"> {
  verdict: (typeof VERDICTS)[Choice];
  model: string;
  cached: boolean;
}

interface ReviewRequest {
  documents: Document[];
  source: LoadedSource;
  query?: string;
  cache: CacheMode;
  reviewer?: Reviewer;
  caller?: Caller;
  stored(): Promise<{ reviews: ReviewCache }>;
}

const VERDICTS = { A: "SUMMARY", B: "BASELINE", TIE: "TIE" } as const satisfies Record<Choice, string>;

const SAME_SENTENCES: Record<string, string> = {
  en: "A and B hold the same sentences.",
  vi: "A và B gồm các câu giống nhau.",
};

/** Up to so many sentences, ranking them all takes some tens of milliseconds at most. */
const LIGHT_RANKING = 150;

/** Undefined where no language model is configured. */
export function openReviewer({ llm }: Settings, tasks: TaskRunner): Reviewer | undefined {
  return (
    llm && {
      model: openLanguageModel(llm),
      calls: new SharedCalls(),
      async pick(source, request, signal) {
        const isHeavy = source.documents.flatMap(({ sentences }) => sentences).length > LIGHT_RANKING;
        const run = tasks.on({ key: randomUUID(), characters: 0 }, NO_MEMORY, signal);
        const { picks } = await run(isHeavy, { variant: "", request, source: async () => source }, "select", "PICKED");
        return picks.map(({ index }) => index);
      },
    }
  );
}

/** The picks are by their index in the source, as are the sentences that the review cites. */
export async function review(
  request: ReviewRequest,
  picks: number[],
  others: number[],
  language: string,
): Promise<Review> {
  const { documents, source, query, cache, reviewer, caller } = request;
  if (!reviewer) throw notConfigured();
  const { name: model, contextTokens } = reviewer.model;
  const reviewOf = ({ choice, ...opinion }: Opinion, cached = false) => ({
    ...opinion,
    verdict: VERDICTS[choice],
    model,
    cached,
  });
  const [a, b] = [picks, others].map((indices) => indices.map((index) => ({ index, text: source.texts[index] })));
  if (haveSameSentences(a, b)) return reviewOf(tie(language));

  const comparison = comparisonOf({ ...source.source, query: query ? { text: query } : undefined }, a, b, language);
  const key = hash("sha256", JSON.stringify([model, contextTokens, comparison.instructions, comparison.context]));
  const stored = storedDocumentsOf(documents);
  const reviews = stored && (await request.stored()).reviews;
  const kept = await reviews?.find(key);
  if (kept) return reviewOf(JSON.parse(kept), true);

  caller?.admitReview();
  const keptWith = cache === "NONE" ? undefined : stored;
  const call = async (signal: AbortSignal) => {
    const opinion = await askEditor({ ...reviewer, signal }, comparison);
    if (keptWith) await reviews?.keep(key, JSON.stringify(opinion), keptWith);
    return opinion;
  };
  // A call that keeps nothing must not stand in for one that does.
  const callKey = [key, keptWith?.map(({ id }) => id)].join();
  return reviewOf(await reviewer.calls.join(callKey, call, caller?.signal));
}

function tie(language: string): Opinion {
  const notes: Opinion["notes"] = [
    { code: "SAME_SENTENCES", message: "The two summaries are the same, so the model was not asked." },
  ];
  return { reasoning: SAME_SENTENCES[primaryLanguage(language)], choice: "TIE", cited: [], notes };
}

/** Undefined unless all of them are stored. */
function storedDocumentsOf(documents: Document[]): ReviewedDocument[] | undefined {
  const stored = documents.flatMap(({ id, title = null, text }) => (id ? { id, title, text } : []));
  return stored.length === documents.length ? stored : undefined;
}
