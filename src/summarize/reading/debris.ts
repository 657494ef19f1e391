// What stands in a text but is no part of what it tells. It is found by its form and its place.
import { groupBy, lazy, memoize, range, unique } from "../../lib/collections.ts";
import { share } from "../../lib/math.ts";
import type { LanguageRules } from "../../text/languages/rules.ts";
import { endsAsSentence } from "../../text/punctuation.ts";
import { countHolders } from "../analysis/concepts.ts";
import type { Sentence } from "../analysis/sentences.ts";
import type { Flaw } from "./flaws.ts";
import type { Passage, Token } from "./passage.ts";

/** "Grim find: Cleaners came upon the box." */
const LABEL = /^['"‘“]?\p{Lu}[^\s:]*(?: [^\s:]+|(?: [^\s:]+){1,2} [^\s:\p{Lu}]+)? ?: ['"‘“]?[\p{Lu}\d]/u;
/** "BALL OF THE CENTURY Warne bowled". */
const RUN_IN_HEADING = /^(?:\d+\. )?(?:\p{Lu}+ ){2,}\p{Lu}{3,} \p{Lu}\p{Ll}/u;
/** "Lee, A. B. (2020).", "Nature 12(3): 45–67", "pp. 3–9" and "(Oslo: Maren Press, 2020)". */
const CITATION =
  /^(?:\[?\d+[.\]] )?\p{Lu}[\p{L}'’-]+, (?:\p{Lu}\. ?)+(?:[,&(]|and |et al)|\d\(\d+\)[:,] ?\d+|\bpp\. ?\d+[–-]\d+|\bdoi[:.]|^\p{Lu}[\p{L}. ,]{2,24}: [^.]{0,40}\b(?:19|20)\d\d\.$|\(\p{Lu}[\p{L}. ,]{2,24}: [^()]{0,40}\d{4}\)\.?$|^[A-Z]+(?:[/-][A-Z\d]+){2,} ?\.$/u;
const ADDRESS = /https?:\/\/|\bwww\.|\w\.com\/|\w@\w+\.\w|\(@\w+\)| \| /;
const BARE_ADDRESS = /^\W*https?:\S+$/;
/** A text in which more sentences than this lack a stop is merely written that way. */
const MAX_UNSTOPPED = 0.5;
/** A line with more capitalized words than this is a headline, a menu or a list of names. */
const MAX_CAPITALIZED = 0.75;
/** A sentence that several documents share is boilerplate if they use fewer of its words elsewhere. */
const MIN_SHARE_ON_TOPIC = 0.34;
const MIN_SENTENCES_TO_COMPARE = 10;
/** How far from a caption its neighbours are suspect. */
const REACH_OF_CAPTION = 2;
const MIN_SHARE_OF_TURNS = 0.2;
const MIN_WORDS_BEFORE_SEAM = 5;
const MAX_PLAIN_SENTENCE_LENGTH = 45;

/** Gives the kind of debris that a sentence is, if any. */
export function debrisIn(passage: Passage): (index: number) => Flaw | undefined {
  const { sentences, rulesAt, textAt, tokensAt } = passage;
  const byDocument = lazy(() => groupBy(sentences, ({ documentIndex }) => documentIndex));
  const punctuates = memoize((documentIndex: number) => {
    const prose = byDocument().get(documentIndex) ?? [];
    return share(prose.filter(isUnstopped).length, prose.length) <= MAX_UNSTOPPED;
  });
  // In a transcript, the labels name who speaks.
  const labelsTurns = memoize((documentIndex: number) => {
    const prose = byDocument().get(documentIndex) ?? [];
    const labelled = prose.filter(({ text }) => LABEL.test(text));
    const names = unique(labelled.map(({ text }) => text.slice(0, text.indexOf(":"))));
    return labelled.length > names.length && labelled.length >= MIN_SHARE_OF_TURNS * prose.length;
  });
  const hasLabel = (index: number) =>
    isLabelled(textAt(index), rulesAt(index)) && !labelsTurns(sentences[index].documentIndex);
  const isPunctuated = (index: number) => punctuates(sentences[index].documentIndex);
  /** Whether a neighbour lacks its stop. */
  const isLoose = (other: number, index: number) =>
    sentences[other]?.documentIndex === sentences[index].documentIndex &&
    isUnstopped(sentences[other]) &&
    !sentences[other].isHeading;
  const isRecurring = recurringIn(passage);

  const hasCredit = (index: number) => rulesAt(index).credits.some((pattern) => pattern.test(textAt(index)));

  /** An item needs no stop or verb, but brings its lead-in along, and may be a link to another page. */
  function debrisInItem(index: number): Flaw | undefined {
    const { leadIn } = sentences[index];
    if (leadIn !== undefined && hasCredit(leadIn)) return "CAPTION";
    const isLink = BARE_ADDRESS.test(textAt(index)) || isHeadline(tokensAt(index), rulesAt(index));
    return isLink || (leadIn !== undefined && sentences[leadIn].isNotice) ? "BOILERPLATE" : undefined;
  }

  function isCaption(index: number): boolean {
    if (hasCredit(index)) return true;
    if (!isPunctuated(index)) return false;
    const neighbours = range(2 * REACH_OF_CAPTION + 1).map((step) => index + step - REACH_OF_CAPTION);
    return isUnstopped(sentences[index]) || (hasLabel(index) && neighbours.some((other) => isLoose(other, index)));
  }

  return (index) => {
    if (sentences[index].isSpoken) return undefined;
    const [text, tokens] = [textAt(index), tokensAt(index)];
    if (sentences[index].isNotice || isRecurring(index)) return "BOILERPLATE";
    if (RUN_IN_HEADING.test(text)) return "RUN_ON";
    if (sentences[index].isItem) return debrisInItem(index);
    if (isCaption(index)) return "CAPTION";
    if (CITATION.test(text)) return "CITATION";
    if (ADDRESS.test(text) || isHeadline(tokens, rulesAt(index))) return "BOILERPLATE";
    const followsCaption = isPunctuated(index) && isLoose(index - 1, index);
    return hasSeam(tokens, rulesAt(index), followsCaption) || hasLabel(index) ? "RUN_ON" : undefined;
  };
}

function isUnstopped({ text, isItem }: Sentence): boolean {
  return !isItem && !endsAsSentence(text) && !/[:;,：]$/.test(text);
}

function isLabelled(text: string, { speechVerbs }: LanguageRules): boolean {
  const label = LABEL.exec(text)?.[0].split(/[ :]/);
  return label !== undefined && !label.some((word) => speechVerbs.has(word));
}

function isHeadline(tokens: Token[], { wordsInName, stopWords }: LanguageRules): boolean {
  const topical = tokens.filter(({ word }) => !stopWords.has(word) && !/^\d/.test(word));
  const capitalized = topical.filter(({ isName }) => isName).length;
  return (
    wordsInName === 2 &&
    topical.length >= 6 &&
    capitalized > MAX_CAPITALIZED * topical.length &&
    !tokens.some(({ word, isName }) => !isName && /^(?:is|was|are|were|has|have|will|said)$|ed$/.test(word))
  );
}

/**
 * Whether a second sentence seems to begin inside it, where the splitter could not be sure enough to cut: a capital
 * after a common word, on a word that opens sentences or on a name that a verb follows.
 */
function hasSeam(tokens: Token[], rules: LanguageRules, followsCaption: boolean): boolean {
  const { openers, stopWords, speechVerbs, namingWords, honorifics, finiteVerbs, captionEndings, isPerson } = rules;
  if (finiteVerbs.size === 0) return false;
  const isSuspect = followsCaption || tokens.length > MAX_PLAIN_SENTENCE_LENGTH;
  return tokens.some(({ word, isName, isCapitalized, gap }, at) => {
    const opensQuotation = /^ ['‘"“]$/.test(gap);
    if (at < MIN_WORDS_BEFORE_SEAM || !(opensQuotation || (isCapitalized && /^[)'’]? $/.test(gap)))) return false;
    const before = tokens.slice(0, at);
    const last = tokens[at - 1];
    const isBroughtIn = before.slice(-3).some((one) => speechVerbs.has(one.word) || namingWords.has(one.word));
    if (stopWords.has(last.word) || isBroughtIn) return false;
    if (opensQuotation) return followsCaption && openers.has(word);
    // "A" opens a sentence, or is a name: "vitamin A".
    if (!isName) return rules.indefinites.has(word) && isSuspect && !last.isName;
    const end = tokens.findIndex((one, place) => place > at && !one.isName);
    const isOneWord = end === at + 1;
    // A headline runs into a first sentence that restates it.
    if (word === tokens[0].word && isOneWord && !isPerson(last.word)) return true;
    const hasClause = before.some((one) => finiteVerbs.has(one.word));
    const endsClause = !last.isName || captionEndings.test(last.word[0].toUpperCase() + last.word.slice(1));
    if (openers.has(word) && !honorifics.has(word)) {
      return endsClause ? isSuspect || hasClause || gap !== " " : isSuspect && isOneWord;
    }
    if (end < 0 || !endsClause || isPerson(last.word)) return false;
    const next = tokens[end];
    const isNamedAgain = before.some((one) => one.isName && one.word === tokens[end - 1].word);
    if (finiteVerbs.has(next.word)) return isSuspect || isNamedAgain || (hasClause && isOneWord);
    return next.gap === ", " ? isNamedAgain : isSuspect && next.gap === " " && next.word.endsWith("ed");
  });
}

/** Text that recurs across documents, and has little to do with any of them. */
function recurringIn({ sentences, concepts, topicsAt }: Passage): (index: number) => boolean {
  const copies = lazy(() => groupBy(range(sentences.length), (index) => sentences[index].duplicateGroup));
  const holdersOf = lazy(() =>
    countHolders(concepts(), (index) => (sentences[index].duplicateGroup === index ? index : -1)),
  );
  return (index) => {
    const documents = unique(
      (copies().get(sentences[index].duplicateGroup) ?? []).map((copy) => sentences[copy].documentIndex),
    );
    const others = sentences.length - (copies().get(sentences[index].duplicateGroup)?.length ?? 0);
    if (documents.length < 2 || others < MIN_SENTENCES_TO_COMPARE) return false;
    const topics = topicsAt(index);
    return share(topics.filter((word) => holdersOf()[word] > 1).length, topics.length) < MIN_SHARE_ON_TOPIC;
  };
}
