import type { KeyPhrase } from "../explain/evidence.ts";
import { rationaleText } from "../explain/messages.ts";
import { METHODS, type MethodName } from "../summarize/methods.ts";
import { summarizeSubject } from "./summarize-subject.ts";
import type { Summary } from "./summary.ts";

export interface Rationale {
  summary: Summary;
  baseline: Summary;
  language: string;
  text(): Promise<string>;
  coverage: number;
  baselineCoverage: number;
  onlyInSummary: KeyPhrase[];
  onlyInBaseline: KeyPhrase[];
}

/** Why a summary's sentences were picked, and how it compares with another method's under the same budget. */
export async function rationaleFor(summary: Summary, method: MethodName = "LEAD", language = "en"): Promise<Rationale> {
  const context = summary.context(language);
  const { subject, plan, job, isHeavy, picks } = summary.parts;
  // A baseline that cannot follow the query shows what a summary without it would hold. So too with the caller's choices.
  const steering = METHODS[method].takesQuery ? {} : { query: undefined, minRelevance: undefined };
  const baselinePlan = { ...plan, ...steering, method, overrides: {}, pin: [], exclude: [] };
  const baseline = await summarizeSubject(subject, baselinePlan, "baseline");
  const indicesOf = ({ parts }: Summary) => parts.picks.map(({ index }) => index);
  const sides = await subject.run(isHeavy, "compare", job, indicesOf(summary), indicesOf(baseline));
  const facts = {
    picks,
    sentences: subject.texts.length,
    documents: subject.documents.length,
    baseline: baseline.method,
    sides,
  };
  const [own, other] = sides;
  return {
    summary,
    baseline,
    language,
    text: async () => rationaleText({ ...facts, ...(await summary.evidence()) }, context),
    coverage: own.coverage,
    baselineCoverage: other.coverage,
    onlyInSummary: own.keyPhrases,
    onlyInBaseline: other.keyPhrases,
  };
}
