import { groupBy } from "../../../lib/collections.ts";
import { endsInStop } from "../../punctuation.ts";
import { countWords } from "../../words.ts";
import { BULLET, extentOf, GAP, joined, type Line, LOWER_CASE, type Span, splitWhere } from "./lines.ts";
import { isWordy } from "./wording.ts";

interface Piece extends Span {
  line: Line;
}

/** Its pieces stand one below the other. */
interface Cell {
  pieces: Piece[];
  left: number;
  right: number;
}

interface Row {
  cells: Cell[];
  /** Its place among the page's pieces. */
  start: number;
  end: number;
}

const MIN_ROWS = 3;
const MAX_LINES_IN_CELL = 8;
/** As in a web page, a cell this long lays out prose. */
const MIN_WORDS_IN_PROSE_CELL = 25;
const MIN_WORDS_IN_SENTENCE = 5;
const MARKER = /^(?:[([]?(?:\d{1,3}(?:\.\d{1,3})*|\p{L}|[ivx]{2,4})[.)\]]|\d{1,2}(?:\.\d{1,2})+|\D|[QA]:)$/u;

/** A page's lines, those of its tables cut into cells with their roles. Tables are drawn row by row. */
export function withTablesMarked(lines: Line[]): Line[] {
  const pieces = lines.flatMap((line) => line.cells.map((cell) => ({ ...cell, line })));
  const tables = splitWhere(rowsOf(pieces), (last, next) => {
    // A row may have one cell only, such as the name of a group.
    const between = pieces.slice(last.end, Math.min(next.start, last.end + 3));
    return (
      between.length > 2 || between.some(({ text }) => endsInStop(text) && isWordy(text)) || !shareColumns(last, next)
    );
  }).filter(isTable);
  const roles = new Map(tables.flatMap((rows) => [...rolesIn(rows, pieces)]));
  return splitWhere(pieces, (last, next) => last.line !== next.line).flatMap((own) => {
    if (!own.some((piece) => roles.has(piece))) return own[0].line;
    return own.map((piece) => ({ ...piece.line, ...joined([piece]), role: roles.get(piece) }));
  });
}

function* rolesIn(rows: Row[], pieces: Piece[]): Generator<[Piece, Line["role"]]> {
  const isDefinition = ({ cells }: Row) => cells.length === 2 && holdsProse(cells[1]);
  const isGlossary = rows.filter(isDefinition).length > rows.length / 2;
  const running = new Set(runningProse(rows));
  for (const [at, row] of rows.entries()) {
    const [first] = row.cells;
    // A speaker's name or an item's number belongs to the prose beside it.
    if ((isGlossary || isDefinition(row)) && (isMarker(first) || first.pieces[0].text.endsWith(":"))) continue;
    for (const cell of row.cells.filter((cell) => !running.has(cell))) {
      if (isGlossary || isDefinition(row) || holdsProse(cell)) yield [cell.pieces[0], "opening"];
      else for (const piece of cell.pieces) yield [piece, "data"];
    }
    const between = pieces.slice(row.end, rows[at + 1]?.start ?? row.end);
    for (const piece of between) if (!isGlossary && running.size === 0 && !isWordy(piece.text)) yield [piece, "data"];
  }
}

function isMarker({ pieces: [{ text }] }: Cell): boolean {
  return MARKER.test(text) || BULLET.test(text) || /^\d{1,4}$/.test(text);
}

function rowsOf(pieces: Piece[]): Row[] {
  const rows: Row[] = [];
  for (let at = 1; at < pieces.length; at++) {
    const [last, piece] = [pieces[at - 1], pieces[at]];
    const rise = (piece.y - last.y) / piece.size;
    if (piece.left < last.right || rise < -2 || rise > 1.5 * MAX_LINES_IN_CELL) continue;
    // The pieces of a formula stand close together, on baselines of their own.
    if (piece.left < last.right + piece.size && rise !== 0 && Math.abs(rise) < 1) continue;
    let row = rows.at(-1);
    if (row?.end !== at) {
      const own = stackFrom(
        pieces,
        at - 1,
        -1,
        (other) => other.right < piece.left && other.y < piece.y + piece.size,
        row?.end,
      );
      row = { cells: [cellOf(own.reverse())], start: at - own.length, end: at };
      rows.push(row);
    }
    const { right } = row.cells[row.cells.length - 1];
    const own = stackFrom(pieces, at, 1, (other) => other.left > right);
    row.cells.push(cellOf(own));
    row.end = at + own.length;
    at = row.end - 1;
  }
  return rows;
}

/** The pieces that stand one below the other in a cell, from one of them on in either direction. */
function stackFrom(pieces: Piece[], from: number, step: number, fits: (piece: Piece) => boolean, least = 0): Piece[] {
  const own = [pieces[from]];
  for (let at = from + step; at >= least && at < pieces.length && own.length < MAX_LINES_IN_CELL; at += step) {
    const [last, piece] = [pieces[at - step], pieces[at]];
    const drop = (step * (last.y - piece.y)) / piece.size;
    if (drop < 0.5 || drop > 1.8 || piece.left > last.right || piece.right < last.left || !fits(piece)) break;
    own.push(piece);
  }
  return own;
}

function cellOf(pieces: Piece[]): Cell {
  return { pieces, ...extentOf(pieces) };
}

/** Whether the cells of the shorter row, after its first, mostly line up with the other's. The spaces of justified type do not. */
function shareColumns(a: Row, b: Row): boolean {
  const [fewer, more] = a.cells.length <= b.cells.length ? [a.cells, b.cells] : [b.cells, a.cells];
  const { size, y } = a.cells[0].pieces[0];
  const drop = (y - b.cells[0].pieces[0].y) / size;
  if (drop < 0.9 || drop > 2 * MAX_LINES_IN_CELL) return false;
  let at = 1;
  const aligned = fewer.slice(1).filter((cell, place) => {
    while (at < more.length - 1 && more[at].right < cell.left) at++;
    const [left, right] = [cell.left - more[at].left, cell.right - more[at].right];
    const isInColumn =
      Math.min(cell.left, more[at].left) - Math.max(fewer[place].right, more[at - 1].right) > GAP.gutter * size;
    // The last words of justified lines end together.
    const endsTogether = Math.abs(right) < 1 && (place < fewer.length - 2 || /\d/.test(cell.pieces[0].text));
    return isInColumn || Math.abs(left) < 1 || endsTogether || Math.abs(left + right) < 1;
  });
  return aligned.length > (fewer.length - 1) / 2;
}

function isTable(rows: Row[]): boolean {
  // A list has a marker in place of its first cell.
  const filled = rows.filter(
    ({ cells }) => cells.length > 2 || !isMarker(cells[0]) || !/\p{L}/u.test(cells[1].pieces[0].text),
  );
  return filled.length >= (rows.every(({ cells }) => cells.length > 2) ? 2 : MIN_ROWS);
}

/** Prose that is drawn line by line beside other text carries its sentences on from one row to the next. */
function runningProse(rows: Row[]): Cell[] {
  const columns = groupBy(
    rows.flatMap(({ cells }) => cells),
    ({ left, pieces }) => Math.round(left / (2 * pieces[0].size)),
  );
  return [...columns.values()].flatMap((column) => {
    const texts = column.map(({ pieces }) => pieces[0].text).filter(isWordy);
    const isCarried = texts.filter((text) => LOWER_CASE.test(text)).length >= column.length / 3;
    return isCarried && texts.some((text) => /\p{Ll}{3}\.(?: |$)/u.test(text)) ? column : [];
  });
}

function holdsProse({ pieces }: Cell): boolean {
  const text = pieces.map((piece) => piece.text).join(" ");
  const words = countWords(text);
  const isCut = pieces.length === MAX_LINES_IN_CELL;
  return (
    isWordy(text) &&
    (isCut ||
      words >= (endsInStop(text) || /\p{Ll}\. \p{Lu}/u.test(text) ? MIN_WORDS_IN_SENTENCE : MIN_WORDS_IN_PROSE_CELL))
  );
}
