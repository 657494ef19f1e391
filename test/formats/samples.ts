import { readFileSync } from "node:fs";
import { readFile } from "../../src/text/formats/read-file.ts";
import { readExample } from "../support/examples.ts";

/**
 * LibreOffice made the PDF and DOCX fixtures from this example, with hyphenation, a running head and page numbers.
 * Pandoc made the others.
 */
export const report = readExample("en/library-report");
export const fixture = (name) => readFileSync(`test/fixtures/formats/${name}`);
export const fileOf = (format, bytes) => ({ format, base64: Buffer.from(bytes).toString("base64") });
export const extract = (format, bytes) => readFile(fileOf(format, bytes));
export const blocksOf = async (format, bytes) => (await extract(format, bytes)).text.split("\n\n");

const markUp = (title, heading, paragraph) =>
  report
    .trim()
    .split("\n\n")
    .map((text, at) => (at === 0 ? title : text.endsWith(".") ? paragraph : heading)(text))
    .join("\n\n");

export const markdown = `---\nauthor: The library\n---\n\n${markUp(
  (text) => `# ${text}`,
  (text) => `## ${text}\n\n\`\`\`sh\n# Count the evening visitors to the library.\n\`\`\``,
  (text) => text.replace(/library/, "**library**").replace(/trial/, "[trial](https://example.org)"),
)}\n\n| Month | Visits |\n|---|---|\n| May | 1,240, the most so far |\n`;

export const page = `<!doctype html><html><head><title>${report.split("\n")[0]} | Town News</title>
<script>var note = "The library trial was a script.";</script></head><body>
<header><h1>Town News</h1><nav><a href="/">Home</a> <a href="/library">All our stories on the library trial.</a></nav></header>
<article>${markUp(
  (text) => `<h1>${text}</h1>`,
  (text) => `<h2>${text}</h2>`,
  (text) => `<p>${text.replace(/library/, "<em>library</em>").replace(" the ", "\n  the ")}</p>`,
)}</article>
<aside><p>Readers of this story on the library also liked our story on the pool.</p></aside>
<footer><p>Town News is published every evening by the town.</p></footer></body></html>`;
