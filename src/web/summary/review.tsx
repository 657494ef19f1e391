import { useCallback, useState } from "react";
import { present, request } from "../api/request.ts";
import { useLoaded } from "../api/use-loaded.ts";
import { AskForReview, type Method, type Verdict } from "../generated/operations.ts";
import { Notes, Problem } from "../parts/messages.tsx";
import type { Located } from "../sources/source.ts";
import type { Result } from "./use-summary.ts";

const VERDICTS: Record<Verdict, string> = { SUMMARY: "prefers A", BASELINE: "prefers B", TIE: "finds them equal" };

interface Props {
  model: string;
  result: Result;
  baseline: Method;
  onSelect(located: Located): void;
}

/** A review is slow and may cost money, so it is asked for by a click, and dropped when the settings change. */
export function Review(props: Props) {
  const { model, result } = props;
  const [askedOf, setAskedOf] = useState<Result>();
  const isAsked = askedOf?.settings === result.settings && askedOf.sources === result.sources;
  return (
    <section className="card review across" aria-label="Review" aria-live="polite">
      {isAsked ? (
        <Opinion {...props} result={askedOf} onCancel={() => setAskedOf(undefined)} />
      ) : (
        <p className="row">
          <button type="button" onClick={() => setAskedOf(result)}>
            Ask for a review
          </button>
          <span className="muted">{`This sends the sources and both summaries to the language model ${model}.`}</span>
        </p>
      )}
    </section>
  );
}

function Opinion({ model, result, baseline, onSelect, onCancel }: Props & { onCancel(): void }) {
  const { input, settings } = result;
  const { language } = settings;
  const load = useCallback(
    async (signal: AbortSignal) =>
      present((await request(AskForReview, { input, baseline, language }, signal)).summarize?.rationale?.review),
    [input, baseline, language],
  );
  const { value: review, error, isLoading, reload } = useLoaded(load);
  if (isLoading) {
    return (
      <p className="row">
        <span className="spinner" />
        <span className="grow">{`Waiting for ${model}…`}</span>
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </p>
    );
  }
  if (!review) return <Problem title="No review" error={error} onRetry={reload} />;

  const withLinks = review.reasoning.split(/(\[\d+\])/).map((part, at) => {
    const cited = review.citations.find(({ number }) => part === `[${number}]`);
    if (!cited) return part;
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text never move
      <button key={at} type="button" className="quiet" title={cited.sentence.text} onClick={() => onSelect(cited)}>
        {part}
      </button>
    );
  });
  return (
    <>
      <h2>{`${review.model} ${VERDICTS[review.verdict]}`}</h2>
      <p className="muted">This is a language model's opinion. Unlike the reasons, it can be wrong.</p>
      <p className="reasoning" lang={language}>
        {withLinks}
      </p>
      <Notes notes={review.notes} />
    </>
  );
}
