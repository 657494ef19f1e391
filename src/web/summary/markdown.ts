import { webAddress } from "../parts/format.ts";
import type { Located, Source } from "../sources/source.ts";

/** A list of the picks, each with its document and page. */
export function asMarkdown(sources: Source[], picks: Located[]): string {
  const items = picks.map((pick) => {
    const { name, url } = sources[pick.documentIndex];
    const address = webAddress(url)?.replace(/[\\&]/g, "\\$&");
    const cited = address ? `[${escaped(name)}](<${address}>)` : escaped(name);
    const page = pick.sentence.page ? `, p. ${pick.sentence.page}` : "";
    return `- ${escaped(pick.text ?? pick.sentence.text)} (${cited}${page})\n`;
  });
  return items.join("");
}

/** On one line, and inert in CommonMark and in GitHub's extensions. */
function escaped(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*_[\]<>&~|$@]|^[#+-]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}
