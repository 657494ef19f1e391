import type { Phrases } from "./phrases.ts";

export const english: Phrases = {
  strengths: {
    semantic: "closeness to the overall meaning",
    position: "an early position",
    centrality: "likeness to the other central sentences",
    lexical: "use of the main words",
    support: "wording that other documents share",
    title: "words from its title or heading",
    titleMeaning: "closeness to the title's meaning",
    echo: "phrases that the document repeats",
    agreement: "a document that agrees with the others",
    introduces: "bringing in the document's main words",
    query: "relevance to the query",
    queryContext: "relevant text around it",
    opening: "an early position in its own document",
    later: "words that later sentences take up",
    pageRank: "words shared with other well-connected sentences",
    draw: "the luck of the draw",
    place: "having few sentences above it",
    words: "its brevity",
    fragment: "being a whole sentence",
    colon: "having no colon",
    aside: "lying in the main text",
    offTopic: "staying on the query's topic",
    earlier: "repeating little of earlier sentences",
  },
  flaws: {
    PRONOUN: "opening with a pronoun that the summary does not explain",
    DANGLING: "leaning on earlier text",
    HALF_QUOTATION: "holding only part of a quotation",
    CAPTION: "looking like a caption",
    QUESTION: "being a question",
  },
  sentence: (sentence, document) => `sentence ${sentence}${document ? ` of document ${document}` : ""}`,
  pickedInRound: (round, value) => `Won round ${round} with a value of ${value}.`,
  pickedInSet: (score) => `Belongs to the best set, which scored ${score}.`,
  pinned: "Pinned.",
  adds: (phrases) => `It adds ${phrases}, which no other pick has.`,
  owedTo: (strengths, count) =>
    `It owes its place to ${strengths}: without ${count > 1 ? "either" : "that"}, it would not be picked.`,
  standsOutFor: (strengths) => `Its score stands out most for ${strengths}.`,
  setOwedTo: (strengths, count) =>
    `The set as a whole won by ${strengths}: without ${count > 1 ? "either" : "that"}, this sentence would not be picked.`,
  setStandsOutFor: (strengths) => `The set as a whole stands out most for ${strengths}.`,
  backedBy: (documents, count) =>
    count > 1
      ? `Documents ${documents} each have a sentence much like it.`
      : `Document ${documents} has a sentence much like it.`,
  backedByMany: (count) => `${count} other documents each have a sentence much like it.`,
  excluded: "Excluded.",
  copyOfExcluded: (original) => `Has the same words as ${original}, which is excluded.`,
  crowdedOut: "The pinned sentences leave no room for it.",
  sameWords: (rival) => `Has the same words as ${rival}, which was picked.`,
  overlaps: (rival, similarity) =>
    `Lost because it overlaps the picks, most of all ${rival} (similarity ${similarity}).`,
  lostRound: (round, rival, margin, value, rivalValue) =>
    `Lost round ${round} to ${rival} by ${margin} (${value} against ${rivalValue}).`,
  tiedRound: (round, rival) => `Tied in round ${round} with ${rival}, which comes first.`,
  lostSet: (displaced, margin, score, bestScore) =>
    `The best set that holds it does without ${displaced}, and lost by ${margin} (${score} against ${bestScore}).`,
  inNoSet: "No set that the search kept holds it.",
  offTopic: "It has little to do with the query, and only fills the budget.",
  tooLong: "Too long for the budget.",
  noLongerFitted: (round) => `Would have won round ${round}, but no longer fitted the budget.`,
  fragment: "Very short, unfinished or outside the main text, so it waits behind whole sentences.",
  pruned: "Too far from the overall meaning to enter the pool.",
  unlisted: "Its words did not put it on the shortlist of sentences to encode.",
  markedDown: (flaws) => `It was marked down for ${flaws}.`,
  filler: (value, valueToBeat) =>
    `Would only fill the end of the budget: its value is ${value}, against ${valueToBeat} for the best sentence that no longer fitted.`,
  irrelevant: (relevance) => `Its relevance to the query, ${relevance}, is below minRelevance.`,
  overview: (method, picks, sentences) =>
    `${method} picked ${picks} of ${sentences} sentence${sentences === 1 ? "" : "s"}.`,
  sources: (quoted, documents) => `It quotes ${quoted} of the ${documents} documents.`,
  comparison: (coverage, baseline, baselineCoverage) =>
    `The summary covers ${coverage} of the source's concept weight; with the same budget, ${baseline} covers ${baselineCoverage}.`,
  passedOver: "The best scores that were passed over:",
  onlyInSummary: (phrases) => `Only the summary has ${phrases}.`,
  onlyInBaseline: (baseline, phrases) => `Only ${baseline} has ${phrases}.`,
};
