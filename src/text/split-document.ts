import { detectLanguage } from "./detect-language.ts";
import type { Structure } from "./formats/extract.ts";
import { rulesFor } from "./languages/index.ts";
import { LINE_END, MAX_INDENT, opensLine } from "./lines.ts";
import { findMail } from "./mail/thread.ts";
import { normalize } from "./normalize.ts";
import { isDictation, splitClauses } from "./sentences/clauses.ts";
import { findHeadings, nameOfHeading } from "./sentences/headings.ts";
import { splitSentences } from "./sentences/split.ts";
import type { Span } from "./spans.ts";
import { findTranscript } from "./turns/transcript.ts";
import { type Conversation, runsOf, sliceOf, type Turn, turnAt } from "./turns/turns.ts";
import { countWords } from "./words.ts";

export interface Unsplit {
  text: string;
  title?: string | null;
  language?: string | null;
  structure?: Structure | null;
  /** The structure is fresh from a file, which may leave some headings unmarked. Otherwise it names them all. */
  isExtracted?: boolean;
}

const MIN_WORDS_IN_TITLE = 3;

/** A text's sentences, its headings and its title, with the structure that a stored copy needs to tell them again. */
export function splitDocument({ text, title, language: declared, structure: given, isExtracted }: Unsplit) {
  const isFresh = !given || isExtracted;
  const apparent = declared ?? detectLanguage(spokenIn(text, given));
  const isUnread = isFresh && !given?.turns;
  const mail = isUnread ? findMail(text) : undefined;
  const found = mail?.conversation ?? (isUnread ? findConversation(text, apparent, given) : undefined);
  const structure = found ? { headings: [], pages: [], ...given, ...found } : given;
  // Names and times can outweigh the words of short turns.
  const language = declared ?? (found ? detectLanguage(spokenIn(text, found)) : apparent);
  const turns = structure?.turns;
  const marked = new Set(structure?.headings);
  const sentences = turns
    ? runsOf(turns).flatMap((run) => splitRun(text, run, language, structure))
    : splitSentences(text, language, Boolean(given));
  const spans = joinHeadingLines(text, sentences, marked);
  // People also make a heading by setting a line in bold.
  const guessed = isFresh ? findHeadings(text, spans, language) : [];
  // An item with no stop would pass for a heading.
  const listed = new Set(structure?.items);
  const mayHead = (start: number) =>
    !listed.has(start) && (!turns || (opensLine(text, start) && !isAttributed(turns[turnAt(turns, start)])));
  const isHeading = spans.map(({ start }, at) => marked.has(start) || (guessed[at] === true && mayHead(start)));
  const headings = spans.filter((_, at) => isHeading[at]).map(({ start }) => start);
  return {
    language,
    spans,
    isHeading,
    title: title ?? mail?.subject ?? titleAbove(text, spans[0], isHeading),
    structure: structure ? { ...structure, headings } : null,
  };
}

function spokenIn(text: string, conversation?: Conversation | null): string {
  return conversation?.turns?.map((turn) => sliceOf(text, turn, conversation)).join("\n") ?? text;
}

/** The turns of a text that shows who says what. One with no punctuation is taken for one long turn of speech. */
function findConversation(text: string, language: string, structure?: Structure | null): Conversation | undefined {
  const rules = rulesFor(language);
  const turns = findTranscript(text, rules, structure?.headings);
  if (turns) return { turns };
  const isBare = !structure?.headings.length && !structure?.items?.length;
  return isBare && isDictation(text, rules) ? { turns: [{ start: 0, end: text.length }] } : undefined;
}

/** The turns are split as one text, with a space for whatever stands between them. */
function splitRun(text: string, run: Turn[], language: string, conversation?: Conversation | null): Span[] {
  // The label counts towards the width of a wrapped line.
  const before = text.slice(Math.max(0, run[0].start - MAX_INDENT), run[0].start);
  const indent = before.length - 1 - Math.max(before.lastIndexOf("\n"), before.lastIndexOf("\r"));
  const joined = " ".repeat(indent) + run.map((turn) => sliceOf(text, turn, conversation)).join(" ");
  const clauses = conversation?.isWritten ? undefined : splitClauses(joined, rulesFor(language));
  let [at, from] = [0, indent];
  const place = (offset: number) => {
    for (; offset > from + run[at].end - run[at].start; at++) from += run[at].end - run[at].start + 1;
    return run[at].start + offset - from;
  };
  return (clauses ?? splitSentences(joined, language)).map(({ start, end }) => ({
    start: place(start),
    end: place(end),
  }));
}

function isAttributed({ speaker, startTime, age }: Turn): boolean {
  return Boolean(speaker) || typeof (startTime ?? age) === "number";
}

/** A heading such as "Part one. The flood" is one sentence. */
function joinHeadingLines(text: string, spans: Span[], headings: Set<number>): Span[] {
  const joined: Span[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (last && headings.has(last.start) && text.slice(last.end, span.start).search(LINE_END) < 0) last.end = span.end;
    else joined.push(span);
  }
  return joined;
}

function titleAbove(text: string, { start, end }: Span, isHeading: boolean[]): string | undefined {
  if (!isHeading[0]) return undefined;
  const name = nameOfHeading(normalize(text.slice(start, end)));
  // "Introduction" or "1. The trial" only opens the first of several sections.
  const opensSection =
    !isHeading[1] && isHeading.includes(true, 1) && (countWords(name) < MIN_WORDS_IN_TITLE || /^1\b/.test(name));
  return opensSection ? undefined : name;
}
