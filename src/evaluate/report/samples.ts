import { joinSentences } from "../../summarize/presentation.ts";
import type { Sample } from "../results.ts";
import { html, type Markup } from "./markup.ts";
import { points } from "./table.ts";

/** The first system that was asked for, and LEAD or else the second, beside the first reference. */
export function sampleSection({ id, language, references, summaries }: Sample): Markup {
  const [first, ...others] = summaries;
  const shown = [first, others.find(({ name }) => name === "LEAD") ?? others[0]].filter(Boolean);
  const card = (heading: string, body: string) =>
    html`<div><div class="about">${heading}</div><p lang="${language}" dir="auto">${body}</p></div>`;
  return html`<h4>${id}</h4><div class="sample">${[
    card(references.length > 1 ? `Reference, the first of ${references.length}` : "Reference", references[0]),
    shown.map(({ name, sentences, rouge1 }) => card(`${name}, ROUGE-1 ${points(rouge1)}`, joinSentences(sentences))),
  ]}</div>`;
}
