import { groupBy } from "../../../lib/collections.ts";
import { endsInStop } from "../../punctuation.ts";
import { countWords } from "../../words.ts";
import { BULLET, extentOf, GAP, type Line, LOWER_CASE, type Span, splitWhere } from "./lines.ts";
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

/** The lines of a page that are in a table's cells, less those that hold prose. Tables are drawn row by row. */
export function tableLines(lines: Line[]): Line[] {
  const pieces = lines.flatMap((line) => line.cells.map((cell) => ({ ...cell, line })));
  const tables = splitWhere(rowsOf(pieces), (last, next) => {
    // A row may have one cell only, such as the name of a group.
    const between = pieces.slice(last.end, Math.min(next.start, last.end + 3));
    return (
      between.length > 2 || between.some(({ text }) => endsInStop(text) && isWordy(text)) || !shareColumns(last, next)
    );
  }).filter(isTable);
  return tables.flatMap((rows) => {
    const isProse = rows.map(({ cells }) => cells.map(holdsProse));
    // A term or a speaker's name goes with the prose beside it.
    const kept = rows.flatMap(({ cells }, at) =>
      cells.filter((_, place) => isProse[at][place] || (cells.length === 2 && isProse[at][1])),
    );
    const prose = new Set([...kept, ...runningProse(rows)].flatMap((cell) => cell.pieces.map(({ line }) => line)));
    if (isProse.filter((cells) => cells.length === 2 && cells[1]).length > rows.length / 2) return [];
    const own = rows.flatMap(({ start, end }, at) => [
      ...pieces.slice(start, end),
      ...pieces.slice(end, rows[at + 1]?.start ?? end).filter(({ text }) => !isWordy(text)),
    ]);
    return own.map(({ line }) => line).filter((line) => !prose.has(line));
  });
}

function rowsOf(pieces: Piece[]): Row[] {
  const rows: Row[] = [];
  for (let at = 1; at < pieces.length; at++) {
    const [last, piece] = [pieces[at - 1], pieces[at]];
    const rise = (piece.y - last.y) / piece.size;
    if (piece.left < last.right || rise < -2 || rise > 1.5 * MAX_LINES_IN_CELL) continue;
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
  if (drop < 0 || drop > 2 * MAX_LINES_IN_CELL) return false;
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
  const isMarker = ({ pieces: [{ text }] }: Cell) => MARKER.test(text) || BULLET.test(text) || /^\d{1,3}$/.test(text);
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
