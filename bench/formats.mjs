// The CPU time to read a text of 30,000 and of 300,000 words, in each format.
import { readFileSync } from "node:fs";
import { readFile } from "../dist/text/formats/read-file.js";
import { column, docxOf, epubOf, odtOf, pdfOf, wrap } from "../test/formats/write-files.mjs";

const LINES_ON_PAGE = 50;
const sample = readFileSync("examples/en/bus-report.txt", "utf8")
  .split("\n\n")
  .filter((text) => text.length > 200);
const wordsIn = (text) => text.trim().split(/\s+/).length;

const writers = {
  MARKDOWN: (paragraphs) => paragraphs.join("\n\n"),
  HTML: (paragraphs) => `<html><body><article><p>${paragraphs.join("</p><p>")}</p></article></body></html>`,
  DOCX: docxOf,
  ODT: (paragraphs) => odtOf(`<text:p>${paragraphs.join("</text:p><text:p>")}</text:p>`),
  EPUB: (paragraphs) => epubOf(paragraphs),
  PDF(paragraphs) {
    const lines = paragraphs.flatMap((text) => wrap(text.replace(/\s+/g, " ").trim(), 90));
    const pages = [];
    while (lines.length > 0) pages.push(column(lines.splice(0, LINES_ON_PAGE)));
    return pdfOf(pages);
  },
};

async function secondsToRead(format, words) {
  const paragraphs = Array(Math.ceil(words / wordsIn(sample.join(" "))))
    .fill(sample)
    .flat();
  const base64 = Buffer.from(await writers[format](paragraphs)).toString("base64");
  const before = process.cpuUsage();
  const { text } = await readFile({ format, base64 });
  const { user, system } = process.cpuUsage(before);
  if (wordsIn(text) < 0.95 * words) throw new Error(`${format} gave ${wordsIn(text)} of ${words} words`);
  return (user + system) / 1e6;
}

console.log("| Format | 30,000 words | 300,000 words | Ratio |\n|---|---|---|---|");
for (const format of Object.keys(writers)) {
  await secondsToRead(format, 30_000);
  const [short, long] = [await secondsToRead(format, 30_000), await secondsToRead(format, 300_000)];
  console.log(`| ${format} | ${short.toFixed(2)} s | ${long.toFixed(2)} s | ${(long / short).toFixed(1)} |`);
}
