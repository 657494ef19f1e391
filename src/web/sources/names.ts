/** The key that the server gives a document which was stored without one. */
const HASH = /^[0-9a-f]{64}$/;
const MAX_OPENING = 32;

/** What a document is cited as: its title, a key that someone chose, or else its opening words. */
export function nameOf({ title, key }: { title?: string | null; key?: string | null }, text: string): string {
  return title || (key && !HASH.test(key) ? key : openingOf(text));
}

function openingOf(text: string): string {
  const line = text
    .trimStart()
    .slice(0, 1000)
    .split(/[\r\n]/)[0]
    .replace(/\s+/g, " ")
    .trim();
  const characters = Array.from(new Intl.Segmenter().segment(line), ({ segment }) => segment);
  if (characters.length <= MAX_OPENING) return `“${line}”`;
  // Some scripts have no spaces to cut at.
  const lastSpace = characters.lastIndexOf(" ", MAX_OPENING);
  return `“${characters.slice(0, lastSpace > MAX_OPENING / 2 ? lastSpace : MAX_OPENING).join("")}…”`;
}
