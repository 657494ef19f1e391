// Lists that are typed inside a line: "Staff must not: 1) smoke indoors; 2) prop the fire doors open."
import type { LanguageRules } from "../languages/rules.ts";
import { endsInStop } from "../punctuation.ts";
import { countWords } from "../words.ts";

/** What stands just before a marker. A `link` is a comma or a word such as "and"; a `pointer` is one such as "section". */
type Lead = "start" | "colon" | "stop" | "semicolon" | "link" | "pointer" | "word";

interface Marker {
  start: number;
  end: number;
  lead: Lead;
  /** Its place in the count, from 1. A bullet has none. */
  number?: number;
  /** "1.", "(a)" and so on, whatever the number. */
  style: string;
  opensCapital: boolean;
}

const MARKER_OR_BRACKET = /(?<!\S)(?:(\(?)(\d{1,2}|[a-zđA-H]|[ivx]{2,4})(\.?\)|[./])|[•◦▪●■►])(?=\s+\S)|[()]/g;
const ROMAN = "i ii iii iv v vi vii viii ix x xi xii".split(" ");
const CONTEXT = 24;
const MAX_ITEM_LENGTH = 800;
/** Shorter items, such as "1) red; 2) green", say nothing alone. */
const MIN_WORDS_IN_ITEM = 3;

/** The positions in a block at which an item opens. A sentence that merely counts its parts, with commas, stays whole. */
export function findInlineItems(block: string, rules: LanguageRules): number[] {
  const lists: Marker[][] = [];
  const open = new Map<string, Marker[]>();
  for (const marker of markersIn(block, rules)) {
    const list = open.get(marker.style);
    if (list && follows(marker, list)) list.push(marker);
    else if (mayOpenList(marker)) {
      lists.push([marker]);
      open.set(marker.style, lists[lists.length - 1]);
    }
  }
  return lists
    .filter((list) => list.length > 1 && standsApart(list, block))
    .flatMap((list) => list.flatMap(({ start }) => start || []))
    .sort((a, b) => a - b);
}

/** Not those inside brackets, or the "2)" of "(see note 2)". */
function markersIn(block: string, rules: LanguageRules): Marker[] {
  const markers: Marker[] = [];
  let inBrackets = false;
  let isRoman = false;
  for (let match = MARKER_OR_BRACKET.exec(block); match; match = MARKER_OR_BRACKET.exec(block)) {
    const { 0: whole, 1: opening, 2: count, 3: closing, index: start } = match;
    if (whole === "(" || whole === ")") inBrackets = whole === "(";
    else if (inBrackets) inBrackets = opening === "(" || !whole.endsWith(")");
    // "A." is an initial.
    else if (!/^[A-H][./]/.test(whole)) {
      if (count === "i" || count === "h") isRoman = count === "i" && markers.at(-1)?.number !== 8;
      const roman = isRoman ? ROMAN.indexOf(count) + 1 : 0;
      const kind = roman
        ? "i"
        : count
            ?.replace(/\d+/, "1")
            .replace(/[a-zđ]+/, "a")
            .replace(/[A-H]/, "A");
      const end = start + whole.length;
      markers.push({
        start,
        end,
        lead: leadOf(block.slice(Math.max(0, start - CONTEXT), start).trimEnd(), rules),
        number: count ? roman || numberOf(count) : undefined,
        style: count ? opening + kind + closing : whole,
        opensCapital: /^\s+["“]?[\p{Lu}\p{Lo}]/u.test(block.slice(end, end + CONTEXT)),
      });
    }
  }
  return markers;
}

/** Vietnamese counts "d), đ), e)", so "đ" takes the place of "d" again. */
function numberOf(count: string): number {
  return /\d/.test(count) ? Number(count) : Number.parseInt(count.replace("đ", "d"), 36) - 9;
}

function leadOf(before: string, { joiners, numberLabels, partNames, titles }: LanguageRules): Lead {
  if (/^[•◦▪●■►*-]?$/.test(before)) return "start";
  if (/[:：][*_]{0,2}$/.test(before)) return "colon";
  if (/;(?:\s\p{L}{1,4})?$/u.test(before)) return "semicolon";
  const word = /(\p{L}*)\.?$/u.exec(before)?.[1].toLowerCase() ?? "";
  if (endsInStop(before)) return numberLabels.has(word) || titles.has(word) ? "pointer" : "stop";
  if (/,(?:\s\p{L}{1,4})?$/u.test(before) || joiners.has(word)) return "link";
  return partNames.has(word) || partNames.has(word.replace(/^sub|s$/g, "")) ? "pointer" : "word";
}

function mayOpenList({ lead, number = 1, style }: Marker): boolean {
  if (lead === "start") return true;
  // In running text, only a bracket tells "1)" from the number that ends a sentence.
  return number === 1 && (lead === "colon" || lead === "stop" || (lead !== "pointer" && style.endsWith(")")));
}

function follows({ start, lead, number, style, opensCapital }: Marker, list: Marker[]): boolean {
  const last = list[list.length - 1];
  const repeatsD = number === 4 && last.number === 4 && style.includes("a");
  const isNext = number === undefined || number - 1 === last.number || repeatsD;
  if (!isNext || lead === "pointer" || start - last.end > MAX_ITEM_LENGTH) return false;
  // "Turn the dial to 2. Wait." and "subject to clause (2) below" point to something.
  if (lead === "link") return !style.endsWith(".");
  return lead !== "word" || opensCapital || list[0].lead === "colon" || !style.startsWith("(");
}

function standsApart(list: Marker[], block: string): boolean {
  const [first, ...later] = list;
  const last = list[list.length - 1];
  if (later.some(({ lead }) => lead === "stop")) return true;
  if (first.lead === "word" || first.lead === "link" || first.lead === "semicolon") return false;
  if (later.some(({ lead }, at) => lead === "link" && (at === 0 || at < later.length - 1))) return false;
  // "It covers: (1) the pumps; and (2) the valves." is written as one sentence, and half of it would mislead.
  const endsInConjunction =
    /\p{L}\s+$/u.test(block.slice(Math.max(0, last.start - CONTEXT), last.start)) && last.lead !== "word";
  if (first.style.startsWith("(") && !first.opensCapital && endsInConjunction) return false;
  if (first.style.endsWith(".")) {
    // "1. Press button 2. Wait a minute." is one item.
    const mayEndSentence = first.lead !== "colon" && later.length === 1 && last.lead === "word";
    if (mayEndSentence && endsInStop(block.slice(last.end, last.end + MAX_ITEM_LENGTH))) return false;
    if (list.every(({ opensCapital }) => opensCapital)) return true;
  }
  const words = countWords(block.slice(first.start, last.start)) - later.length;
  return words >= MIN_WORDS_IN_ITEM * later.length;
}
