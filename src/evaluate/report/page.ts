import type { FileResults, Outcome, ProtocolResults, Results } from "../results.ts";
import type { Standing } from "../standings.ts";
import { showExperiments } from "./experiment-tables.ts";
import { showLlmFindings } from "./llm-tables.ts";
import { type Content, html, type Markup } from "./markup.ts";
import { EXPERIMENT_PLOTS } from "./plots/index.ts";
import { intervalPlot } from "./plots/rows.ts";
import { sampleSection } from "./samples.ts";
import { describeFile, differenceTable, LEGEND, overviewTable, protocolTitle, scoreTable } from "./score-tables.ts";
import { STYLE } from "./style.ts";
import type { Table } from "./table.ts";

/** One page that needs no script and asks for nothing else. */
export function htmlReport(results: Results): string {
  const { files, mean } = results;
  const overviews = mean?.protocols.map(
    (protocol, at) =>
      html`<h3>${protocolTitle(protocol)}</h3>${about(["ROUGE-1 / ROUGE-2 (mean words)"])}${table(overviewTable(results, at))}`,
  );
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>gistql eval: ${files.map(({ name }) => name).join(", ")}</title>${STYLE}</head>
<body><h1>Summaries against their references</h1>
${about(["Longer summaries score differently, so compare systems at equal length. ORACLE sees the references. The columns are explained at the end."])}
${mean && [fold("Overview", true, overviews?.toReversed()), fold(mean.name, true, outcomeSections(mean))]}
${files.map((file) => fold(file.name, !mean, fileSections(file)))}
${fold("How to read the tables", true, about([...LEGEND, `${results.resamples} resamples of the clusters, with seed ${results.seed}.`]))}
</body></html>
`.text;
}

function fileSections(file: FileResults): Content {
  return [
    about(describeFile(file)),
    outcomeSections(file),
    html`<h3>The first clusters</h3>`,
    file.samples.map(sampleSection),
  ];
}

/** Equal length comes first, as the fairer protocol. */
function outcomeSections({ protocols }: Outcome): Content {
  return protocols.toReversed().map((protocol) => {
    const differences = differenceTable(protocol.systems);
    return [
      html`<h3>${protocolTitle(protocol)}</h3>`,
      table(scoreTable(protocol.systems)),
      differences && [html`<div class="beside">${differencePlots(protocol.systems)}</div>`, table(differences)],
      showLlmFindings(protocol).map((shown) => html`<h4>${shown.title}</h4>${about(shown.about)}${table(shown.table)}`),
      experimentSections(protocol),
    ];
  });
}

function differencePlots(systems: Standing[]): Content {
  const captions = { overLead: "ROUGE-1 over LEAD", coverageOver: "COVERAGE's ROUGE-1 over each" };
  // The oracle's distance would squeeze all the others together.
  const peers = systems.filter(({ name }) => name !== "ORACLE");
  return (["overLead", "coverageOver"] as const).map((key) => {
    const rows = peers.flatMap(({ name, [key]: intervals }) => (intervals ? { name, interval: intervals.rouge1 } : []));
    return rows.length > 0 && intervalPlot(`${captions[key]}, with 95% intervals`, rows);
  });
}

function experimentSections(protocol: ProtocolResults): Content {
  return showExperiments(protocol).map(
    (shown) =>
      html`<h4>${shown.title}</h4>${about([shown.about])}<div class="beside">${EXPERIMENT_PLOTS[shown.name](shown.rows)}${table(shown.table)}</div>`,
  );
}

function fold(title: string, isOpen: boolean, content: Content): Markup {
  return html`<details ${isOpen && "open"}><summary><h2>${title}</h2></summary>${content}</details>\n`;
}

function about(lines: string[]): Content {
  return lines.map((line) => html`<p class="about">${line}</p>`);
}

function table({ headings, rows }: Table): Markup {
  const body = rows.map(
    ([name, ...cells]) =>
      html`<tr class="${name === "COVERAGE" && "ours"}"><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`,
  );
  return html`<div class="scroll"><table><thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead><tbody>${body}</tbody></table></div>`;
}
