import { detectLanguage } from "./detect-language.ts";
import type { Structure } from "./formats/extract.ts";
import { LINE_END } from "./lines.ts";
import { normalize } from "./normalize.ts";
import { findHeadings, nameOfHeading } from "./sentences/headings.ts";
import { splitSentences } from "./sentences/split.ts";
import type { Span } from "./spans.ts";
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
  const found = isFresh && !given?.turns ? findConversation(text) : undefined;
  const structure = found ? { headings: [], pages: [], ...given, ...found } : given;
  const runs = structure?.turns && runsOf(text, structure.turns);
  const language = declared ?? detectLanguage(runs?.map((run) => sliceOf(text, run, structure)).join("\n") ?? text);
  const marked = new Set(structure?.headings);
  const sentences = runs?.flatMap((run) => splitRun(text, run, language, structure)) ?? splitSentences(text, language);
  const spans = joinHeadingLines(text, sentences, marked);
  // People also make a heading by setting a line in bold.
  const guessed = isFresh ? findHeadings(text, spans, language) : [];
  // An item with no stop would pass for a heading.
  const listed = new Set(structure?.items);
  const mayHead = (start: number) => !listed.has(start) && !(runs && isAttributed(runs[turnAt(runs, start)]));
  const isHeading = spans.map(({ start }, at) => marked.has(start) || (guessed[at] === true && mayHead(start)));
  const headings = spans.filter((_, at) => isHeading[at]).map(({ start }) => start);
  return {
    language,
    spans,
    isHeading,
    title: title ?? titleAbove(text, spans[0], isHeading),
    structure: structure ? { ...structure, headings } : null,
  };
}

/** The turns of a text that shows who says what. */
function findConversation(_text: string): Conversation | undefined {
  return undefined;
}

function splitRun(text: string, run: Turn, language: string, conversation?: Conversation | null): Span[] {
  const sentences = splitSentences(sliceOf(text, run, conversation), language);
  return sentences.map(({ start, end }) => ({ start: run.start + start, end: run.start + end }));
}

function isAttributed({ speaker, startTime }: Turn): boolean {
  return Boolean(speaker) || typeof startTime === "number";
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
