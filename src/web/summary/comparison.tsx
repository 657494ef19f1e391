import { percent } from "../parts/format.ts";
import { Phrases } from "../why/quotation.tsx";
import { METHODS } from "./methods.ts";
import { type Picking, Picks } from "./picks.tsx";
import { Review } from "./review.tsx";
import type { Result } from "./use-summary.ts";

interface Props extends Picking {
  result: Result;
  rationale: NonNullable<Result["summary"]["rationale"]>;
  reviewModel?: string | null;
}

export function Comparison({ result, rationale, reviewModel, ...picking }: Props) {
  const { summary } = result;
  const { baseline } = rationale;
  return (
    <>
      <Picks {...picking} title={`A: ${METHODS[summary.method].label}`} summary={summary}>
        <Coverage share={rationale.coverage} side="A" phrases={rationale.onlyInSummary} />
      </Picks>
      <Picks {...picking} title={`B: ${METHODS[baseline.method].label}`} summary={baseline} isBaseline>
        <Coverage share={rationale.baselineCoverage} side="B" phrases={rationale.onlyInBaseline} />
      </Picks>
      <p className="muted across">
        B has the same length limit, with no pins, exclusions or sliders. The share of key content is what the coverage
        methods aim at, so it favours them.
      </p>
      {reviewModel && (
        <Review model={reviewModel} result={result} baseline={baseline.method} onSelect={picking.onSelect} />
      )}
    </>
  );
}

function Coverage({ share, side, phrases }: { share: number; side: string; phrases: { text: string }[] }) {
  return (
    <div className="coverage">
      <p className="row">
        <span>{`Covers ${percent(share)} of the key content`}</span>
        <progress aria-hidden value={share} />
      </p>
      <Phrases title={`Only in ${side}`} phrases={phrases} />
    </div>
  );
}
