import type { Budget } from "./budget.ts";
import type { Cluster } from "./cluster.ts";
import { roomAfter } from "./draft.ts";
import type { Note, ReasonCode, Selection } from "./selection.ts";

type Choice = Pick<Selection, "picks" | "unfit">;

const UNMATCHED: Note = {
  code: "QUERY_UNMATCHED",
  message: "No sentence bears on the query at all, so this is a general summary.",
};

/** What the caller should know of the sentences that competed. `bars` are the reasons for which others did not, or had no need to. */
export function sourceNotes(field: Cluster, selection: Choice, budget: Budget, bars: Set<ReasonCode>): Note[] {
  const isUnmatched = !bars.has("IRRELEVANT") && field.relevance() && !field.steering();
  return [shortlistNote(field) ?? shortfall(field, selection, budget, bars) ?? [], isUnmatched ? UNMATCHED : []].flat();
}

/** A cap is rarely met to the word. It counts as unfilled only when the source ran out. */
function shortfall(
  { sentences, eligible }: Cluster,
  { picks, unfit = [] }: Choice,
  budget: Budget,
  bars: Set<ReasonCode>,
): Note | undefined {
  if (roomAfter(budget, picks) <= 0) return undefined;
  const said = new Set(picks.map((index) => sentences[index].wording));
  const left = eligible.filter((index) => !said.has(sentences[index].wording));
  const isUnfit = new Set(unfit);
  if (!left.every((index) => isUnfit.has(index)) || (budget.isDefault && left.length > 0)) return undefined;
  if (picks.length === 0) return { code: "NOTHING_RELEVANT", message: "No sentence reaches minRelevance." };
  const which = [
    said.size === 1 ? "1 distinct sentence" : `${said.size} distinct sentences`,
    left.length > 0 ? " fit to quote" : "",
    bars.has("IRRELEVANT") && bars.has("PINNED") ? " pinned or" : "",
    bars.has("IRRELEVANT") ? " at or above minRelevance" : "",
    bars.has("EXCLUDED") ? " besides the excluded" : "",
  ].join("");
  return {
    code: "SHORT_OF_BUDGET",
    message: `The source has only ${which}, so the summary is shorter than the budget.`,
  };
}

function shortlistNote({ shortlist, sentences }: Cluster): Note | undefined {
  const which = `${shortlist?.length} of the ${sentences.length} sentences`;
  return (
    shortlist && {
      code: "SHORTLIST",
      message: `Only the most promising ${which} were encoded; turn shortlist off to encode them all.`,
    }
  );
}
