import { GistqlError } from "../lib/errors.ts";

export type DateOrder = "day-first" | "month-first";

const TIME = /(?:T|,? +)(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([AP]M)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.]?(\d\d|\d(?=\D))[-/.]?(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4})$/;
const NAMED_MONTH = /^(?:[a-z]+day,? |[a-z]{3}, )?(?:(\d\d?)[- ]([a-z]+)|([a-z]+)\.? (\d\d?))[-, ]+(\d{4})$/i;
const MONTHS = "january february march april may june july august september october november december".split(" ");

/** The order that a column's own dates show, where one has a day past the 12th. */
export function orderShownBy(cells: string[]): DateOrder | undefined {
  const dates = cells.map((cell) => YEAR_LAST.exec(cell.trim().replace(TIME, "")));
  const [dayFirst, monthFirst] = [1, 3].map((place) => dates.some((date) => Number(date?.[place]) > 12));
  if (dayFirst === monthFirst) return undefined;
  return dayFirst ? "day-first" : "month-first";
}

/** A spreadsheet's date in ISO 8601. Spreadsheets keep no zones, so a time without one is taken as UTC. */
export function instantOf(cell: string, order: DateOrder | undefined, field: string): string {
  const refuse = (problem: string) => new GistqlError("BAD_USER_INPUT", `${JSON.stringify(cell)} ${problem}`, field);
  const date = cell.trim().replace(TIME, "");
  const yearLast = YEAR_LAST.exec(date);
  const named = NAMED_MONTH.exec(date);
  let parts: (string | number)[] | undefined = YEAR_FIRST.exec(date)?.slice(1);
  if (yearLast) {
    const [, first, , second, year] = yearLast;
    if (!order && Number(first) !== Number(second)) {
      throw refuse("could have the day or the month first; add --dates day-first or --dates month-first");
    }
    parts = order === "day-first" ? [year, second, first] : [year, first, second];
  } else if (named) {
    const name = (named[2] ?? named[3]).toLowerCase();
    parts = [
      named[5],
      MONTHS.findIndex((month) => name.length > 2 && month.startsWith(name)) + 1,
      named[1] ?? named[4],
    ];
  }
  const day = parts?.map((part) => String(part).padStart(2, "0")).join("-");
  const instant = `${day}T${timeOf(cell.trim())}`;
  // Date would take 30 February for a day in March.
  if (Number.isNaN(Date.parse(instant)) || new Date(`${day}T00:00Z`).toISOString().slice(0, 10) !== day) {
    throw refuse("is not a date with its year in full, such as 2026-03-01 or 2026-03-01T08:30:00Z");
  }
  return new Date(instant).toISOString();
}

function timeOf(cell: string): string {
  const [, hours = "0", minutes = "00", seconds = "00", half, zone = "Z"] = TIME.exec(cell) ?? [];
  const hour = half ? (Number(hours) % 12) + (/^p/i.test(half) ? 12 : 0) : Number(hours);
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}` : "Z";
  return `${String(hour).padStart(2, "0")}:${minutes}:${seconds}${offset}`;
}
