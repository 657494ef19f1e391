/** NFC with white space collapsed: the form in which a sentence is scored, encoded, cached and quoted. */
export function normalize(text: string): string {
  return text
    .normalize("NFC")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}
