import { groupBy } from "../../lib/collections.ts";
import { mean, share } from "../../lib/math.ts";
import type { LanguageRules } from "../../text/languages/rules.ts";
import { indicesByDocument, type Sentence } from "../analysis/sentences.ts";

/** 1 for praise, −1 for a complaint, and 0 for neither. */
export type Tone = -1 | 0 | 1;

export type Genre = "conversation" | "mail" | "reviews" | "papers" | "reports" | "general";

/** Shares of the sentences: those that report someone's words, as news does; those that judge; and those that say "I" or "you". */
const MAX_REPORTING = 0.06;
const IN_REVIEWS = {
  leastJudging: 0.22,
  leastPersonal: 0.1,
  leastOfBoth: 0.5,
  leastSentences: 6,
  many: 4,
  usualSentences: 10,
};
/** A paper states its aim in its abstract. */
const LATEST_AIM = 15;
/** A news story with a subheading or two still tells what matters most at its top. */
const MIN_SECTIONS_IN_REPORT = 3;
const REACH_OF_NEGATION = 3;

export function toneOf(words: string[], { praise, complaint, negators }: LanguageRules): Tone {
  let balance = 0;
  for (let at = 0; at < words.length; at++) {
    const sign = Number(praise.has(words[at])) - Number(complaint.has(words[at]));
    if (sign === 0) continue;
    const isNegated = words.slice(Math.max(0, at - REACH_OF_NEGATION), at).some((word) => negators.has(word));
    balance += isNegated ? -sign : sign;
  }
  return Math.sign(balance) as Tone;
}

export function genreOf(sentences: Sentence[], rulesAt: (index: number) => LanguageRules): Genre {
  if (2 * sentences.filter(({ isSpoken }) => isSpoken).length > sentences.length) return "conversation";
  if (2 * sentences.filter(({ age }) => age !== undefined).length > sentences.length) return "mail";
  const shareOf = (has: (words: string[], rules: LanguageRules) => boolean) =>
    share(sentences.filter(({ words }, index) => has(words, rulesAt(index))).length, sentences.length);
  if (shareOf((words, { speechVerbs }) => words.some((word) => speechVerbs.has(word))) > MAX_REPORTING)
    return "general";

  const documents = indicesByDocument(sentences);
  const statesAim = (index: number) =>
    !/["“]/.test(sentences[index].text) && rulesAt(index).aims.test(sentences[index].spelling);
  const papers = [...documents.values()].filter((indices) => indices.slice(0, LATEST_AIM).some(statesAim));
  if (2 * papers.length > documents.size) return "papers";

  const personal = shareOf((words, rules) => words.some((word) => rules.personal.has(word)));
  if (sentences.length >= IN_REVIEWS.leastSentences && personal >= IN_REVIEWS.leastPersonal) {
    const judging = shareOf((words, rules) => toneOf(words, rules) !== 0);
    const isMany = documents.size >= IN_REVIEWS.many && sentences.length <= IN_REVIEWS.usualSentences * documents.size;
    // Many short texts in the first person are reviews on less evidence.
    const leastJudging = IN_REVIEWS.leastJudging / (isMany ? 2 : 1);
    if (judging >= leastJudging && judging + personal >= IN_REVIEWS.leastOfBoth) return "reviews";
  }
  const reports = [...documents.values()].filter((indices) =>
    sectionsOfReport(indices.map((index) => sentences[index])),
  );
  return 2 * reports.length > documents.size ? "reports" : "general";
}

/** A document's whole sentences by their heading, or undefined if it is not divided into headed sections. */
export function sectionsOfReport(document: Sentence[]): Map<number | undefined, Sentence[]> | undefined {
  const sections = groupBy(
    document.filter(({ isFragment }) => !isFragment),
    ({ heading }) => heading,
  );
  const headed = [...sections].filter(([heading, { length }]) => heading !== undefined && length > 1);
  return headed.length >= MIN_SECTIONS_IN_REPORT ? sections : undefined;
}

/** How much of what reviews say is praise. Each has one vote, however long it is; in a lone document each sentence has. */
export function shareOfPraise(sentences: Sentence[], tones: Tone[]): number {
  const reviews = [...indicesByDocument(sentences).values()];
  const votes = (reviews.length > 1 ? reviews : tones.map((_, index) => [index])).flatMap((indices) => {
    const judging = indices.filter((index) => tones[index] !== 0);
    return judging.length > 0 ? mean(judging.map((index) => Number(tones[index] > 0))) : [];
  });
  return mean(votes);
}
