/** A half-open range of a text, in UTF-16 code units. */
export interface Span {
  start: number;
  end: number;
}

/** The span less the white space at its ends. It is empty if it held nothing else. */
export function trimSpan(text: string, { start, end }: Span): Span {
  const slice = text.slice(start, end);
  const first = end - slice.trimStart().length;
  return { start: first, end: first + slice.trim().length };
}

/** The trimmed parts into which ascending positions, counted from its start, divide a span. */
export function cutSpan(text: string, span: Span, cuts: number[]): Span[] {
  const parts: Span[] = [];
  let { start } = span;
  for (let at = 0; at <= cuts.length; at++) {
    const end = at < cuts.length ? span.start + cuts[at] : span.end;
    const part = trimSpan(text, { start, end });
    if (part.end > part.start) parts.push(part);
    start = end;
  }
  return parts;
}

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
