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

/** The trimmed parts into which ascending positions divide a span. */
export function cutSpan(text: string, { start, end }: Span, cuts: number[]): Span[] {
  const edges = [start, ...cuts, end];
  const parts = edges.slice(1).map((edge, index) => trimSpan(text, { start: edges[index], end: edge }));
  return parts.filter((part) => part.end > part.start);
}
