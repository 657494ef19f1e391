import { UNSPACED, WIDE } from "../scripts.ts";
import type { Conversation } from "../turns/turns.ts";
import { hasWords } from "../words.ts";
import { unreadable } from "./bytes.ts";

/** What a reader finds in a file, in reading order. No sentence runs from one block into the next. */
export interface Block {
  kind: "title" | "heading" | "item" | "paragraph";
  text: string;
  /** Where in the text each page that opens in this block begins. */
  pageStarts?: number[];
}

export interface Content {
  blocks: Block[];
  /** One that is no part of the text: a page's title element, or a title in front matter. */
  title?: string;
  pageCount?: number;
}

/** What plain text cannot say of itself. Offsets ascend, and are in UTF-16 code units. */
export interface Structure extends Conversation {
  /** Where each heading begins. It runs to the end of its line. */
  headings: number[];
  /** Where each page begins. One with no text begins where the next does, or at the end. */
  pages: number[];
  /** Where each item of a list begins. Absent where there is none, or it was not recorded. */
  items?: number[] | null;
}

/** A file as plain text. Its headings are those that it marks, and it may have others. */
export interface Extract extends Structure {
  text: string;
  title?: string;
  items: number[];
}

const BETWEEN_BLOCKS = "\n\n";
const TAKES_NO_SPACE = new RegExp(`[${UNSPACED}${WIDE}]`, "u");

export function extractOf({ blocks, title, pageCount = 0 }: Content): Extract {
  const extract: Extract = { text: "", headings: [], items: [], pages: [] };
  for (const { kind, text, pageStarts = [] } of blocks) {
    if (extract.text) extract.text += BETWEEN_BLOCKS;
    const start = extract.text.length;
    if (kind === "title" || kind === "heading") extract.headings.push(start);
    if (kind === "item") extract.items.push(start);
    for (const offset of pageStarts) extract.pages.push(start + offset);
    extract.text += text;
  }
  while (extract.pages.length < pageCount) extract.pages.push(extract.text.length);
  if (!hasWords(extract.text)) throw unreadable("holds no words outside code, tables, pictures and menus");
  const found = blocks[0].kind === "title" ? blocks[0].text : title;
  return { ...extract, text: storable(extract.text), title: found ? storable(found) : undefined };
}

/** A block of marked-up text, or none if it has no word. Only a line end that the markup asked for may be left in it. */
export function blockOf(kind: Block["kind"], raw: string): Block[] {
  const lines = raw.split("\n").flatMap((line) => line.replace(/\s{2,}|\t/g, " ").trim() || []);
  const text = lines.join(kind === "title" || kind === "heading" ? " " : "\n");
  return hasWords(text) ? [{ kind, text }] : [];
}

/** A line end in the source of markup is only a wrap. */
export function unwrapped(source: string): string {
  return source.replace(/(?:\r\n?|\n)[ \t]*/g, (end, at) =>
    spaceAtWrap(source[at - 1] ?? "", source[at + end.length] ?? ""),
  );
}

/** A script without spaces wraps in the middle of a word. */
export function spaceAtWrap(before: string, after: string): string {
  return TAKES_NO_SPACE.test(before.slice(-1)) && TAKES_NO_SPACE.test(after.slice(0, 1)) ? "" : " ";
}

const RAISED = formsOf("0123456789+-−–=()abcdefghijklmnoprstuvwxyz", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ");
const LOWERED = formsOf("0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ");
/** What reads the same on the line: the "th" of 4th, a sign such as ® or *, a mark in brackets, and small print. */
const READS_AS_IS = /^(?:[\p{L}.]{2,}|[^\p{L}\p{N}+−–-]*|[oaºª]|\[.*\])$|\p{L}{3}\s/su;

/** Plain digits would turn 10⁶ into 106. What Unicode cannot raise follows a caret, as in 10^2.5. */
export function superscript(text: string): string {
  return shifted(text, RAISED, "^");
}

export function subscript(text: string): string {
  return shifted(text, LOWERED, "_");
}

function shifted(text: string, forms: Map<string, string>, sign: string): string {
  // The stop after an exponent is often raised with it.
  const core = text.trim().replace(/[.,;:]$/, "");
  if (READS_AS_IS.test(core)) return text;
  const chars = Array.from(core, (char) => forms.get(char));
  return text.replace(core, () => (chars.every(Boolean) ? chars.join("") : sign + grouped(core)));
}

/** In brackets, unless it is one number or one letter. */
export function grouped(term: string): string {
  return /^(?:[-−]?\d+(?:\.\d+)?|.|\([^()]*\))$/u.test(term) ? term : `(${term})`;
}

function formsOf(plain: string, forms: string): Map<string, string> {
  return new Map(Array.from(plain, (char, at) => [char, forms[at]]));
}

/** A broken font or entity can give characters that no database keeps. The length stays the same. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\ufffd");
}
