import { getOrCreate, groupBy, range } from "../../lib/collections.ts";
import { rulesFor } from "../../text/languages/index.ts";
import type { LanguageRules } from "../../text/languages/rules.ts";
import { endsAsSentence, LIST_ITEM } from "../../text/punctuation.ts";
import { isSmallTalk } from "../../text/turns/disfluencies.ts";
import { countWords, scoringWords } from "../../text/words.ts";
import { rulesOf, type SourceDocument } from "./source.ts";

export interface Sentence {
  text: string;
  documentIndex: number;
  /** For scoring. */
  words: string[];
  /** The same, with a space between them. */
  spelling: string;
  /** Its words as a budget counts them. */
  length: number;
  /** The index of the first sentence with the same words. */
  duplicateGroup: number;
  /** 1 at the cluster's start, falling towards 0. */
  position: number;
  /** How many sentences that are no fragment precede it in its document. */
  depth: number;
  /** The same, since the last heading. */
  place: number;
  /** The index of its section's heading, which is its own if it is one. */
  heading?: number;
  /** What a page says to its reader about itself. */
  isNotice: boolean;
  /** No part of the main text: a heading, a notice to the reader, or front or back matter. */
  isAside: boolean;
  /** Very short, unfinished or an aside. */
  isFragment: boolean;
  isHeading: boolean;
  /** It opens an item of a list. */
  isItem: boolean;
  /** The index of the sentence that introduces its list. */
  leadIn?: number;
  /** Who said or wrote it. */
  speaker?: string;
  /** How many messages of its thread are newer. Absent unless it is mail. */
  age?: number;
  /** It is speech or chat. */
  isSpoken: boolean;
  /** Only a greeting, thanks or a back-channel. */
  isSmallTalk: boolean;
}

const MIN_WORDS = 5;
/** ", and so on" or "(35 years old) was held". */
const CUT_OFF_START = /^(?:[,;:)]|\(\d+ \p{Ll})/u;
const PAGE_NUMBER = /[.…] ?\d+$/;
const MAX_NOTICE_LENGTH = 40;
/** In characters. */
const MAX_COURTESY_LENGTH = 120;

/** Sentences are numbered document after document. */
export function describeSentences(documents: SourceDocument[]): Sentence[] {
  const count = documents.reduce((total, { sentences }) => total + sentences.length, 0);
  const duplicateGroups = new Map<string, number>();
  const described: Sentence[] = [];
  documents.forEach((document, documentIndex) => {
    const rules = rulesOf(document);
    const { notices, mail } = rules;
    const isSpoken = document.isSpoken === true;
    const inAsideSection = findAsides(document);
    const headings = new Set(
      document.sentences.filter((_, at) => document.isHeading?.[at]).map((text) => scoringWords(text).join(" ")),
    );
    let [depth, place] = [0, 0];
    let heading: number | undefined;
    for (const [at, text] of document.sentences.entries()) {
      const index = described.length;
      const words = scoringWords(text);
      const spelling = words.join(" ");
      if (document.isHeading?.[at]) [heading, place] = [index, 0];
      const above = document.leadIns?.[at] ?? -1;
      const speaker = document.speakers?.[at];
      // "Correction: …" is an editor's note under an article, and the news itself in a message.
      const isMessage = speaker !== undefined || document.ages?.[at] !== undefined;
      const isNotice =
        words.length <= MAX_NOTICE_LENGTH &&
        notices.some((pattern) => pattern.test(spelling)) &&
        !(isMessage && spelling.search(mail.changes) >= 0);
      const leadIn = above < 0 || document.speakers?.[above] !== speaker ? undefined : index - at + above;
      // An entry in a table of contents is numbered like an item, but repeats a heading or ends in its page.
      const isItem =
        (leadIn !== undefined || LIST_ITEM.test(text)) && !headings.has(spelling) && !PAGE_NUMBER.test(text.slice(-12));
      const allWords = words.length + (leadIn === undefined ? 0 : described[leadIn].words.length);
      // Chat, mail and captions do without stops.
      const age = document.ages?.[at];
      const isClosed = isSpoken || age !== undefined ? !breaksOff(text, words, rules) : endsAsSentence(text) || isItem;
      const isUnfinished = allWords < MIN_WORDS || !isClosed || CUT_OFF_START.test(text);
      const isChatter = isSpoken ? isSmallTalk(text, rules) : age !== undefined && isCourtesy(text, spelling, rules);
      const isAside = isNotice || inAsideSection[at] || heading === index;
      const isFragment = isUnfinished || isAside || isChatter;
      described.push({
        text,
        documentIndex,
        words,
        spelling,
        length: countWords(labelled({ text, leadIn, speaker }, text)),
        // "Keep a dog" says one thing under "You may:", and another under "Never:".
        duplicateGroup: getOrCreate(
          duplicateGroups,
          leadIn === undefined ? spelling : `${described[leadIn].duplicateGroup}:${spelling}`,
          () => index,
        ),
        position: 1 - index / count,
        depth,
        place,
        heading,
        isNotice,
        isAside,
        isFragment,
        isHeading: heading === index,
        isItem,
        leadIn,
        speaker,
        age,
        isSpoken,
        isSmallTalk: isChatter,
      });
      if (!isFragment) [depth, place] = [depth + 1, place + 1];
    }
  });
  return described;
}

function breaksOff(text: string, words: string[], { joiners }: LanguageRules): boolean {
  return text.endsWith("…") || (!endsAsSentence(text) && joiners.has(words[words.length - 1]));
}

/** With a figure or a second clause, it says something more. */
function isCourtesy(text: string, spelling: string, { mail }: LanguageRules): boolean {
  return (
    spelling.length <= MAX_COURTESY_LENGTH &&
    !/[\d;:]|, \S+ \S+ \S+ \S+ \S+ \S/.test(text) &&
    mail.courtesies.test(spelling)
  );
}

/** The lead-ins of the lists that a sentence is an item of, the outermost first. */
export function leadInsOf(sentences: Sentence[], index: number): number[] {
  const { leadIn } = sentences[index];
  return leadIn === undefined ? [] : [...leadInsOf(sentences, leadIn), leadIn];
}

/**
 * A text of the sentence's as a summary shows it, after its speaker. An item stands under its lead-in's speaker, and one
 * that only its markup or its place showed to be an item gets a bullet, so that it is still read as one.
 */
export function labelled(sentence: Pick<Sentence, "text" | "leadIn" | "speaker">, text: string): string {
  if (sentence.leadIn === undefined) return sentence.speaker ? `${sentence.speaker}: ${text}` : text;
  return LIST_ITEM.test(sentence.text) ? text : `• ${text}`;
}

/** The sentences' indices, by the index of their document. */
export function indicesByDocument(sentences: Sentence[]): Map<number, number[]> {
  return groupBy(range(sentences.length), (index) => sentences[index].documentIndex);
}

/** For each of a document's sentences, whether it lies in front or back matter, going by the headings. */
function findAsides({ sentences, language, isHeading }: SourceDocument): boolean[] {
  const { asideHeading, appendixHeading } = rulesFor(language);
  let isAside = false;
  let hasMainText = false;
  let inAppendices = false;
  /** How many # marks the open aside's heading has. Headings with more belong to it. */
  let asideLevel = Infinity;
  const asides = sentences.map((text, at) => {
    if (isHeading?.[at]) {
      const name = scoringWords(text).join(" ");
      const level = /^#+/.exec(text)?.[0].length ?? 0;
      const isAppendix = hasMainText && appendixHeading.test(name);
      // An appendix has headings of its own, and with no marks nothing shows where it ends.
      inAppendices ||= isAppendix && level === 0;
      if (level <= asideLevel) asideLevel = level > 0 && (isAppendix || asideHeading.test(name)) ? level : Infinity;
      isAside = inAppendices || level >= asideLevel || asideHeading.test(name);
    } else hasMainText ||= !isAside;
    return isAside;
  });
  // A document that is only a foreword is its own main text.
  return hasMainText ? asides : asides.fill(false);
}
