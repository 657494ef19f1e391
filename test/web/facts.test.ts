// What the page knows of the server without asking, and what it writes for other programs.
import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { expect, it } from "vitest";
import { english } from "../../src/explain/locales/en.ts";
import { METHODS as SERVED } from "../../src/summarize/methods.ts";
import { FORMATS, formatOfPath } from "../../src/text/formats/formats.ts";
import { formatOf, KNOWN_EXTENSIONS } from "../../src/web/sources/formats.ts";
import { asMarkdown } from "../../src/web/summary/copy.tsx";
import { METHODS } from "../../src/web/summary/methods.ts";
import { FEATURES } from "../../src/web/why/contributions.tsx";

it.each(Object.entries(SERVED))("knows what %s takes", (name, { usesVectors, parameters, takesQuery }) => {
  const { needsModel = false, parameters: sliders = [], takesQuery: hasQuery } = METHODS[name];
  expect([needsModel, sliders, hasQuery]).toEqual([usesVectors, parameters, takesQuery]);
});

it("has plain words for every feature", () => {
  expect(Object.keys(FEATURES).sort()).toEqual(Object.keys(english.strengths).sort());
});

it("tells a file's format as the command does", () => {
  const names = KNOWN_EXTENSIONS.map((extension) => `A.b${extension.toUpperCase()}`);
  expect(names.map(formatOf)).toEqual(names.map((name) => formatOfPath(name, FORMATS)));
  expect(new Set(names.map(formatOf))).toEqual(new Set(FORMATS));
});

function readBack(text, source, page = null) {
  const markdown = asMarkdown([source], [{ documentIndex: 0, sentence: { text, page } }]);
  // Without the step that links bare addresses after parsing, which changes no text.
  const mdastExtensions = gfmFromMarkdown().map(({ transforms: _, ...rest }) => rest);
  const [list] = fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions }).children;
  return list.children[0].children[0].children;
}

it("keeps a sentence and a name as text in Markdown", () => {
  const marks = [
    ..."\\`*_[]()<>&~|$@#+-=!.:\n",
    "1",
    "a",
    " ",
    "&amp;",
    "<b>",
    "http://a.example/",
    "www.",
    "[x] ",
    "[^1]",
  ];
  const texts = fc.string({ unit: fc.constantFrom(...marks), minLength: 1 }).filter((text) => text.trim() !== "");
  const onOneLine = (text) => text.replace(/\s+/g, " ").trim();
  fc.assert(
    fc.property(texts, texts, (text, name) => {
      expect(readBack(text, { name })).toMatchObject([
        { type: "text", value: `${onOneLine(text)} (${onOneLine(name)})` },
      ]);
    }),
    { numRuns: 300 },
  );
});

it("links a source in Markdown only to a web address", () => {
  const url = "https://news.example/a_(b)?c=\\&copy;";
  expect(readBack("Rain.", { name: "[A]", url }, 7)).toMatchObject([
    { value: "Rain. (" },
    { type: "link", url, children: [{ value: "[A]" }] },
    { value: ", p. 7)" },
  ]);
  expect(readBack("Rain.", { name: "A", url: "javascript:alert(1)" })).toMatchObject([{ value: "Rain. (A)" }]);
});
