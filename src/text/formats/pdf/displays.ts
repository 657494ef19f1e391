// What is set apart from the prose, and would be debris in a summary: captions, keywords, code, formulas and tables.
import { endsInStop, LIST_ITEM } from "../../punctuation.ts";
import { countWords } from "../../words.ts";
import type { Box } from "./drawing.ts";
import { type Body, BULLET, dropBetween, type Line, LOWER_CASE, SMALLER, splitWhere, standsBelow } from "./lines.ts";
import { withTablesMarked } from "./tables.ts";
import { isWordy, readsAsProse } from "./wording.ts";

/** A sentence may run on around a float, such as a table, but not across a formula or code. */
export function withoutDisplays(pages: Line[][], picturesOn: (page: number) => Box[], body: Body): Line[] {
  const all = pages.flatMap(withTablesMarked);
  const labelled = new Set(captionsAndKeywords(all, picturesOn, body));
  const lines = all.filter((line) => !labelled.has(line));
  const breaks = new Set([...code(lines, body), ...formulas(lines, body)]);
  const kept: Line[] = [];
  let followsDisplay = false;
  for (const line of lines) {
    if (line.role === "data") followsDisplay ||= Boolean(kept.at(-1)?.text.endsWith(":"));
    else if (breaks.has(line)) followsDisplay ||= line.size > 0.75 * body.size;
    else {
      kept.push(followsDisplay ? { ...line, followsDisplay } : line);
      followsDisplay = false;
    }
  }
  return kept;
}

const FLOAT_NAMES =
  "fig(?:ure|ura|uur)?|tab(?:le|leau|la|ela|ella|elle|el)?|chart|graph|diagram|photo(?:graph)?|picture|image|illustration|plate|map|scheme|exhibit|listing|algorithm|video|abb(?:ildung)?|grafik|graphique|gr[áa]fico|cuadro|imagen|hình|bảng|biểu đồ|рис(?:унок)?|табл(?:ица)?|شكل|الشكل|جدول|الجدول|चित्र|तालिका|รูปที่|ภาพที่|ตารางที่|그림|표|[图圖図表]";
const FLOAT_LABEL = new RegExp(
  String.raw`^(?:(?:supplementary|extended data|appendix) )?(?:${FLOAT_NAMES})\.? ?(?:(?:[A-Z][.-]?)?\d{1,3}(?:[.\-–]\d{1,3}){0,2}[a-z]?|(?<= )[IVX]{1,5}|(?<= )[A-Z](?=[.:]))`,
  "iu",
);
/** "Table 2 shows" is prose. */
const AFTER_FLOAT_LABEL = /^(?:$| ?[.:：．](?!\d)| ?[|–—]| - | (?:\(\p{L}\) )?\p{Lu}| \p{Lo}[^。]*$)/u;
const KEYWORD_LABEL =
  /^(?:(?:additional )?key[ -]?words?(?: and phrases)?|index terms|ccs concepts|general terms|categories and subject descriptors|(?:pacs|jel|msc|ams)(?: ?\d{4})?(?: subject)?(?: (?:numbers?|codes?|classifications?))?|(?:\d{4} )?mathematics subject classification|mots[ -]cl[ée]f?s|schl(?:üssel|ag)wörter|stichwörter|palabras claves?|palavras[ -]chave|parole chiave|trefwoorden|từ kh(?:óa|oá)|ключевые слова|关键[词字]|關鍵[詞字]|キーワード|키워드|주제어)(?![\p{L}\d])/iu;
const SOURCE_LABEL = /^(?:Sources?|Notes?|Credit|Photo|Quelle|Fuente|Fonte|Nguồn|Источник|资料来源|出典) ?[:.：]/;
/** The last word of "as shown in", before a reference that has wrapped. */
const BEFORE_REFERENCE = /(?:^|[ (])(?:in|see|of|and|to|by|from|en|la|le|dans|der|trong|ở)$/;
const MAX_CAPTION_LINES = 20;
const MAX_WORDS_IN_KEYWORD = 5;
/** Of a page's pictures, in case it has thousands. */
const MAX_PICTURES = 50;

function* captionsAndKeywords(lines: Line[], picturesOn: (page: number) => Box[], body: Body): Generator<Line> {
  let end = 0;
  for (const [at, line] of lines.entries()) {
    if (at < end) continue;
    const last = lines[at - 1];
    const followsFloat = at > 0 && (at === end || last.role === "data") && last.page === line.page;
    const isCaption = opensCaption(line, followsFloat ? undefined : last, body);
    const isCredit =
      followsFloat && SOURCE_LABEL.test(line.text) && (line.size < SMALLER * body.size || !/^Note/.test(line.text));
    const mayBeLegend =
      line.size < SMALLER * body.size &&
      !LIST_ITEM.test(line.text) &&
      !(last && standsBelow(last, line, body)) &&
      isUnderPicture(line, picturesOn(line.page));
    if (!isCaption && !isCredit && !mayBeLegend && !KEYWORD_LABEL.test(line.text)) continue;
    const own = paragraphAt(lines, at, body);
    const isLegend = mayBeLegend && own.length <= 3;
    if (!isCaption && !isCredit && !isLegend && !listsKeywords(own, last, body)) continue;
    if (isCaption) {
      // The words inside a figure are drawn next to its caption.
      const isLabel = (other?: Line) =>
        other?.page === line.page &&
        other.size < SMALLER * body.size &&
        !isWordy(other.text) &&
        !LIST_ITEM.test(other.text) &&
        !endsInStop(other.text);
      for (let before = at - 1; before >= end && isLabel(lines[before]); before--) yield lines[before];
    }
    yield* own;
    end = at + own.length;
  }
}

function opensCaption(line: Line, last: Line | undefined, body: Body): boolean {
  const label = FLOAT_LABEL.exec(line.text)?.[0];
  if (!label || LOWER_CASE.test(label) || !AFTER_FLOAT_LABEL.test(line.text.slice(label.length))) return false;
  // "Exhibit A" over a contract's annex is a heading.
  if (line.size > (/^exhibit/i.test(label) ? 1 : 1.3) * body.size) return false;
  if (!last || last.size !== line.size || endsInStop(last.text)) return true;
  return !BEFORE_REFERENCE.test(last.text.slice(-8)) && !(standsBelow(last, line, body) && isWordy(last.text));
}

function isUnderPicture({ left, right, y, size }: Line, pictures: Box[]): boolean {
  return pictures
    .slice(0, MAX_PICTURES)
    .some(
      ([from, bottom, to, top]) =>
        top - bottom > 8 * size && bottom > y && bottom - y < 2.5 * size && left < to && right > from,
    );
}

/** The lines of a caption or a list of keywords. Its label may stand above it. */
function paragraphAt(lines: Line[], start: number, body: Body): Line[] {
  const own = [lines[start]];
  const isBare = /^[.:：]?$/.test(own[0].text.replace(FLOAT_LABEL, "").replace(KEYWORD_LABEL, ""));
  for (const next of lines.slice(start + 1, start + MAX_CAPTION_LINES)) {
    const line = own[own.length - 1];
    const drop = dropBetween(line, next);
    const isAfterLabel = isBare && own.length === 1 && drop > -0.5 && drop < 2 * body.leading;
    const word = (widthOf(next) * (next.text.split(" ", 1)[0].length + 1)) / next.text.length;
    const isFull = widthOf(line) + Math.min(word, 10 * line.size) > 0.85 * widthOf(next);
    const wraps = LOWER_CASE.test(next.text) ? !endsInStop(line.text) || isFull : isFull;
    const goesOn = Math.abs(next.size - line.size) < 0.3 && standsBelow(line, next, body) && wraps;
    // The main text may follow with no gap, and show only by its font.
    const isProse =
      next.size === body.size && next.font === body.font && endsInStop(line.text) && line.font !== next.font;
    if (!isAfterLabel && (!goesOn || isProse)) break;
    own.push(next);
  }
  return own;
}

function listsKeywords(own: Line[], last: Line | undefined, body: Body): boolean {
  const label = KEYWORD_LABEL.exec(own[0].text)?.[0];
  if (!label || (LOWER_CASE.test(label) && last && standsBelow(last, own[0], body))) return false;
  const list = own
    .map(({ text }) => text)
    .join(" ")
    .slice(label.length);
  const terms = list.split(/[,;·•|，；、→]|\. | [–—-] /).length;
  const isMarked =
    (terms > 2 && !endsInStop(list)) ||
    /^ ?[:：.—–-]/.test(list) ||
    own[0].cells[0].text === label ||
    /^ \P{Ll}/u.test(list) ||
    label === label.toUpperCase();
  return isMarked && (countWords(list) <= MAX_WORDS_IN_KEYWORD * terms || (/^ ?[:：]/.test(list) && !endsInStop(list)));
}

const PROMPT_OR_COMMENT = /^(?:>>> |\$ [a-z]|R> |\/\/ |\/\* )/;
const STATEMENT =
  /^(?:#include\b|(?:def|function) \w+\(|import [\w.]+$|from [\w.]+ import |(?:const|let|var) \w+ = |(?:if|for|while) ?\(.*\) ?\{$|<\/?\w+[^<>]*>$)|^[{}\]);]+$|\w\([^()]*\)(?:;| ?\{)$/;

function code(lines: Line[], body: Body): Line[] {
  const prose = lines.filter(({ text }) => readsAsProse(text));
  const isTypewritten = prose.filter(({ isMonospaced }) => isMonospaced).length >= prose.length / 2;
  const isCode = ({ text, isMonospaced }: Line) =>
    (isMonospaced && !isTypewritten) ||
    PROMPT_OR_COMMENT.test(text) ||
    (text.length < 200 && STATEMENT.test(text) && !isWordy(text));
  const groups = splitWhere(lines, (last, next) => isCode(last) !== isCode(next));
  return groups.flatMap((group, at) => {
    if (!isCode(group[0])) return [];
    // An address or a command can fill a line of a sentence.
    const own =
      group.length <= 2 &&
      !PROMPT_OR_COMMENT.test(group[0].text) &&
      isInFlow(groups[at - 1]?.at(-1), group[0], groups[at + 1]?.[0], body)
        ? group.slice(1)
        : group;
    // A letter or a notice may be quoted in such type.
    return splitWhere(own, (last, next) => dropBetween(last, next) > 1.2 * body.leading).flatMap((part) => {
      const text = part.map((line) => line.text).join(" ");
      return readsAsProse(text) && endsInStop(text) && /^["“]?[\p{L}\d]/u.test(text) && !/[{}=]|\/\*|\*\/|##/.test(text)
        ? []
        : part;
    });
  });
}

const OPERATOR = /[=≠≈≡≤≥∝∼∑∏∫√∂∇∈⊂⊆∀∃→⇒⇔←]/;
/** The ticks of an axis, or the terms and the number of an inequality. */
const NUMBERS = /^(?:[-−]?[\d.,]+%? ){3}|[<>+−][^<>+−]* \(\d+\)$/;
/** "Total cost = unit price × number of piles" */
const IN_WORDS = /^(?:[^\s=,.:;]{1,20} ){1,3}= [^,:;]{1,80} [×·+−*/÷] [^,:;.]{1,60}$/;

function formulas(lines: Line[], body: Body): Line[] {
  const isBare = (line: Line) =>
    (!isWordy(line.text) || IN_WORDS.test(line.text)) &&
    !BULLET.test(line.text) &&
    !/^\p{Lu}\p{Ll}+ [^=]+ .*\.$/u.test(line.text.slice(0, 200));
  const groups = splitWhere(lines, (last, next) => isBare(last) !== isBare(next));
  return groups.flatMap((group, at) => {
    if (!isBare(group[0])) return [];
    const [last, next] = [groups[at - 1]?.at(-1), groups[at + 1]?.[0]];
    const start = group.findIndex((line, place) => !isInFlow(group[place - 1] ?? last, line, next, body));
    const shown = start < 0 ? [] : group.slice(start);
    if (!shown.some((line) => (OPERATOR.test(line.text) || NUMBERS.test(line.text)) && line.role !== "data")) return [];
    // A heading or a short line of prose may stand next to it.
    return shown.filter(
      ({ text }) => OPERATOR.test(text) || /[(){}[\]+−×^_]/.test(text) || !/\p{L}{4}|\p{Lo}/u.test(text),
    );
  });
}

/** Whether a line is part of a paragraph, by the line before it or the prose after it, and so is not displayed. */
function isInFlow(last: Line | undefined, line: Line, next: Line | undefined, body: Body): boolean {
  const fills = (own: Line, below?: Line) => below !== undefined && widthOf(own) > 0.7 * widthOf(below);
  if (
    next &&
    !line.isMonospaced &&
    standsBelow(line, next, body) &&
    fills(line, next) &&
    line.left < next.left + 3 * line.size
  )
    return true;
  if (!last) return false;
  const drop = dropBetween(last, line);
  if (Math.abs(drop) < 1 && line.left > last.right - line.size) return true;
  if ((endsInStop(last.text) || last.text.endsWith(":")) && !endsInStop(line.text)) return false;
  if (drop < -1) return !next || line.left < next.left + line.size / 2;
  const indent = (line.left - last.left) / line.size;
  const isFull = widthOf(last) > 15 * last.size || (isWordy(last.text) && fills(last, next ?? line));
  return standsBelow(last, line, body) && isFull && indent < (LIST_ITEM.test(last.text) ? 3 : 0.5);
}

function widthOf({ left, right }: Line): number {
  return right - left;
}
