import { normalizeUnicode } from "unpdf/pdfjs";
import { getOrCreate, groupBy } from "../../../lib/collections.ts";
import { contains, type Drawing, type Glyph, type Shape } from "./drawing.ts";
import type { Item } from "./lines.ts";

const PAPER = "#ffffff";
/** Of a channel's 255 levels. */
const MIN_CONTRAST = 12;
/** Each glyph is held against each shape. On a page with more, such as a map, colour and cover hide nothing. */
const MAX_SHAPES = 500;
/** In sizes of the type: how far a copy that makes it bold, or is its shadow, may lie from a letter. */
const MAX_OVERPRINT_SHIFT = 0.2;
/** Of one letter, in a square three times that wide. Even full stops stand further apart. */
const MAX_GLYPHS_IN_CELL = 4;

/** A page's text less what a reader does not see, and with overprinted letters once. */
export function visibleItems(items: Item[], drawing: Drawing): Item[] {
  const seen = withoutCopies(seenGlyphs(drawing));
  if (seen.size === drawing.glyphs.length) return items;
  const glyphsOf = createMatcher(drawing.glyphs);
  return items.flatMap((item) => {
    const glyphs = glyphsOf(item);
    const kept = glyphs.filter((glyph) => seen.has(glyph));
    if (kept.length === glyphs.length) return item;
    return kept.length === 0 ? [] : seenPartsOf(item, glyphs, seen);
  });
}

/** With the unseen text of a scan, which says what the picture shows. */
function seenGlyphs({ glyphs, shapes }: Drawing): Glyph[] {
  const drawn = glyphs.filter(({ ink }) => ink !== "withheld");
  const shown = new Set(
    drawn.filter((glyph) => glyph.ink === "painted" && (shapes.length > MAX_SHAPES || standsOut(glyph, shapes))),
  );
  if (shown.size === drawn.length) return drawn;
  const pictures = shapes.filter(({ isPicture }) => isPicture).slice(0, MAX_SHAPES);
  const pictureOf = (glyph: Glyph) => pictures.findLast(({ box }) => contains(box, ...centreOf(glyph)));
  const recognized = new Set<Glyph>();
  for (const [picture, all] of groupBy(drawn, pictureOf)) {
    const unseen = all.filter((glyph) => !shown.has(glyph) && (picture || glyph.ink === "none"));
    // A picture under much visible text is a background, and no scan. A page without any may draw its letters as shapes.
    const isScan = picture ? unseen.length > all.length / 2 : shown.size === 0;
    if (isScan) for (const glyph of unseen) recognized.add(glyph);
  }
  return drawn.filter((glyph) => shown.has(glyph) || recognized.has(glyph));
}

/** Whether nothing opaque covers it, and its colour differs from that of what it is drawn on. */
function standsOut(glyph: Glyph, shapes: Shape[]): boolean {
  const [x, y] = centreOf(glyph);
  let ground: string | undefined = PAPER;
  for (let at = shapes.length - 1; at >= 0; at--) {
    const { box, colour } = shapes[at];
    if (!contains(box, x, y)) continue;
    if (at < glyph.depth) {
      ground = colour;
      break;
    }
    if (colour && Math.min(box[2] - box[0], box[3] - box[1]) > glyph.size / 2) return false;
  }
  return !glyph.colour || !ground || contrastOf(glyph.colour, ground) >= MIN_CONTRAST;
}

function centreOf({ x, y, dx, dy, size }: Glyph): [number, number] {
  const lift = size / 3 / (Math.hypot(dx, dy) || 1);
  return [x + dx / 2 - dy * lift, y + dy / 2 + dx * lift];
}

function contrastOf(a: string, b: string): number {
  if (a === "#000000" && b === PAPER) return 255;
  const level = (colour: string, at: number) => Number.parseInt(colour.slice(at, at + 2), 16);
  return Math.max(...[1, 3, 5].map((at) => Math.abs(level(a, at) - level(b, at))));
}

function withoutCopies(glyphs: Glyph[]): Set<Glyph> {
  const kept = new Set<Glyph>();
  const grids = new Map<string, Map<number, Glyph[]>>();
  let isCopy = false;
  for (const glyph of glyphs) {
    const { text, x, y, dx, dy, size } = glyph;
    const grid = getOrCreate(grids, text, () => new Map<number, Glyph[]>());
    // Less than its own width, or the second "l" of "will" would be a copy.
    const reach = Math.min(MAX_OVERPRINT_SHIFT * size, 0.8 * Math.hypot(dx, dy));
    const side = 3 * MAX_OVERPRINT_SHIFT * size;
    const hasTwinAt = (across: number, up: number) => {
      const others = grid.get(cellOf((x + across) / side, (y + up) / side)) ?? [];
      return others.some((other) => Math.abs(other.x - x) < reach && Math.abs(other.y - y) < reach);
    };
    // An accent of no width goes with its letter.
    if (reach > 0) {
      isCopy =
        hasTwinAt(-reach, -reach) || hasTwinAt(-reach, reach) || hasTwinAt(reach, -reach) || hasTwinAt(reach, reach);
    }
    if (isCopy) continue;
    kept.add(glyph);
    const cell = getOrCreate(grid, cellOf(x / side, y / side), () => []);
    if (cell.length < MAX_GLYPHS_IN_CELL) cell.push(glyph);
  }
  return kept;
}

function cellOf(x: number, y: number): number {
  return Math.floor(x) * 2 ** 15 + Math.floor(y);
}

/** Returns a function that gives each item in turn its glyphs, or none if they are not found. Both are in the order of drawing. */
function createMatcher(glyphs: Glyph[]): (item: Item) => Glyph[] {
  const places = groupBy([...glyphs.keys()].reverse(), (at) => cellOf(glyphs[at].x, glyphs[at].y));
  let next = 0;
  const firstIn = (cell: number) => {
    const waiting = places.get(cell) ?? [];
    while (waiting[waiting.length - 1] < next) waiting.pop();
    return waiting.at(-1) ?? Infinity;
  };
  return ({ str, transform: [, , , , x, y] }) => {
    let left = lettersOf(str).length;
    // The two sums of the same advances can differ in their last digits.
    const cells = [-0.05, 0.05].flatMap((across) => [-0.05, 0.05].map((up) => cellOf(x + across, y + up)));
    const start = Math.min(...cells.map(firstIn));
    if (left === 0 || start === Infinity) return [];
    for (next = start; left > 0 && next < glyphs.length; next++) left -= lettersOf(glyphs[next].text).length;
    return glyphs.slice(start, next);
  };
}

function lettersOf(text: string): string {
  return normalizeUnicode(text).replace(/\s/g, "");
}

function seenPartsOf(item: Item, glyphs: Glyph[], seen: Set<Glyph>): Item[] {
  // pdf.js has turned a right-to-left run around, so that its last glyph is its first letter.
  const inOrder = item.dir === "rtl" ? glyphs.toReversed() : glyphs;
  const letters = item.str.match(/\s*\S/g) ?? [];
  const parts: { str: string; own: Glyph[] }[] = [];
  let at = 0;
  for (const [place, glyph] of inOrder.entries()) {
    const count = lettersOf(glyph.text).length;
    const str = letters.slice(at, at + count).join("");
    at += count;
    if (!seen.has(glyph)) continue;
    if (!seen.has(inOrder[place - 1])) parts.push({ str: "", own: [] });
    parts[parts.length - 1].str += str;
    parts[parts.length - 1].own.push(glyph);
  }
  return parts.map(({ str, own }) => {
    const [first, last] = item.dir === "rtl" ? [own[own.length - 1], own[0]] : [own[0], own[own.length - 1]];
    const length = Math.hypot(last.x + last.dx - first.x, last.y + last.dy - first.y);
    const transform = [...item.transform.slice(0, 4), first.x, first.y];
    return { ...item, str: str.trim(), transform, [item.dir === "ttb" ? "height" : "width"]: length };
  });
}
