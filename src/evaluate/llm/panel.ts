import { notConfigured } from "../../llm/errors.ts";
import type { Consultant } from "../../llm/prompt.ts";
import type { NamedSummary } from "../measures.ts";
import type { Plan } from "../plan.ts";
import type { Trial } from "../trial.ts";
import { LLM, llmBaseline } from "./baseline.ts";
import { findingsOf, type LlmRecord } from "./findings.ts";
import { judgePair, startAttempts } from "./judge.ts";

export type Panel = NonNullable<ReturnType<typeof openPanel>>;

/** The language model's part in a run. Undefined where the plan gives it none. */
export function openPanel({ llmBaseline: hasBaseline, llmPairs }: Plan, consultant?: Consultant) {
  if (!hasBaseline && llmPairs.length === 0) return undefined;
  if (!consultant) throw notConfigured();
  const attempt = startAttempts();
  return {
    /** Judges the summaries, and gives those that the model adds to them. */
    async observe(trial: Trial, others: NamedSummary[], record: LlmRecord): Promise<NamedSummary[]> {
      const picked = hasBaseline ? await attempt(() => llmBaseline(consultant, trial)) : undefined;
      if (picked) record.picks.push(picked);
      // The bootstrap pairs the systems cluster by cluster, so one that failed cannot be left out.
      const added = picked ? [{ name: LLM, sentences: picked.value?.sentences ?? [] }] : [];
      for (const pair of llmPairs) {
        const [a, b] = pair.map((name) => [...others, ...added].find((summary) => summary.name === name));
        if (!a || !b) continue;
        const outcome =
          picked?.failure && pair.includes(LLM)
            ? { failure: `${LLM} has no summary to judge.` }
            : await attempt(() => judgePair(consultant, trial.source, [a.sentences, b.sentences]));
        record.bouts.push({ pair, ...outcome });
      }
      return added;
    },
    conclude: (records: LlmRecord[]) => findingsOf(consultant.model.name, records),
  };
}
