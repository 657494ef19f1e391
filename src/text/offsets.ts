import type { Span } from "./span.ts";

export type OffsetUnit = "UTF16" | "CODE_POINT" | "UTF8";

const LENGTH: Record<OffsetUnit, (text: string) => number> = {
  UTF16: (text) => text.length,
  CODE_POINT: (text) => text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0),
  UTF8: (text) => Buffer.byteLength(text),
};

/** Ascending spans of a well-formed text, counted in another unit. */
export function convertSpans(text: string, spans: Span[], unit: OffsetUnit): Span[] {
  let position = 0;
  let converted = 0;
  const advanceTo = (offset: number) => {
    converted += LENGTH[unit](text.slice(position, offset));
    position = offset;
    return converted;
  };
  return spans.map(({ start, end }) => ({ start: advanceTo(start), end: advanceTo(end) }));
}
