import fc from "fast-check";
import { expect, it } from "vitest";
import { documentSchema } from "../../src/engine/input.ts";
import { rulesFor } from "../../src/text/languages/index.ts";
import { splitClauses } from "../../src/text/sentences/clauses.ts";
import { splitDocument } from "../../src/text/split-document.ts";
import { documentOf, sentencesOf } from "./read.ts";

const word = fc.constantFrom("pier", "the", "we", "cầu", "café".normalize("NFD"), "🌧️rain", "42", "closes");
const words = (minLength, maxLength) =>
  fc.array(word, { minLength, maxLength, size: "max" }).map((all) => all.join(" "));
const lineEnd = fc.constantFrom("\n", "\r\n", "\n\n", " \n");
const two = (number) => String(number).padStart(2, "0");
const slicesOf = ({ text }, spans) => spans.map(({ start, end }) => text.slice(start, end));

it("finds each turn at its exact offsets", () => {
  const form = fc.constantFrom(
    (name) => `${name}: `,
    (name, at) => `[00:${two(at)}] ${name}: `,
    (name, at) => `${name}  0:${two(at)}\n`,
    (name, at) => `1/2/26, 09:${two(at)} - ${name}: `,
  );
  fc.assert(
    fc.property(form, fc.array(words(1, 20), { minLength: 3 }), lineEnd, (label, bodies, end) => {
      const turns = bodies.map((body, at) => [["Ann Lee", "Đỗ Hà"][at % 2], `I said ${body}.`]);
      const document = documentOf(turns.map(([name, text], at) => label(name, at) + text).join(end));
      expect(slicesOf(document, document.spans)).toEqual(turns.map(([, text]) => text));
      expect(document.structure.turns.map(({ speaker }) => speaker)).toEqual(turns.map(([name]) => name));
    }),
  );
});

it("finds the same sentences wherever the cues divide them", () => {
  fc.assert(
    fc.property(
      fc.array(words(1, 8), { minLength: 1, maxLength: 5 }),
      fc.integer({ min: 1, max: 7 }),
      (bodies, size) => {
        const sentences = bodies.map(
          (body, at) => `The ${body.replaceAll(" ", (_, place) => ` n${at}x${place} `)} ends.`,
        );
        const cues = sentences.join(" ").match(new RegExp(`(?:\\S+ ?){1,${size}}`, "g"));
        const srt = cues.map((cue, at) => `${at + 1}\n00:${two(at)}:00,000 --> 00:${two(at + 1)}:00,000\n${cue}\n`);
        const document = documentOf(srt.join("\n"), "SRT");
        expect(slicesOf(document, document.spans)).toEqual(sentences.map((sentence) => sentence.normalize()));
        expect(slicesOf(document, document.structure.turns)).toEqual(cues.map((cue) => cue.trim().normalize()));
      },
    ),
  );
});

it("puts every word of unpunctuated text in exactly one short piece", () => {
  fc.assert(
    fc.property(words(31, 300), (text) => {
      const pieces = slicesOf({ text }, splitClauses(text, rulesFor("en")));
      expect(pieces.join(" ")).toBe(text);
      expect(pieces.filter((piece) => piece.split(" ").length > 30)).toEqual([]);
    }),
  );
});

const scrap = fc.constantFrom(
  ..."Ann: |Bob: |Ann Lee|I can|[00:01] |0:02|00:00:01,000 --> 00:00:02,000|\n|\n|\n|\r\n| |. |?|um |{disfmarker}|<v Cy>|# |🌧️|1/2/26, 09:15 - |- |WEBVTT|\x1b[0m".split(
    "|",
  ),
);

it("gives any jumble a structure that can be sent back, and splits alike then", () => {
  fc.assert(
    fc.property(fc.array(scrap, { maxLength: 40, size: "max" }), (scraps) => {
      const text = `${scraps.join("")} end`;
      const { structure, spans, language } = documentOf(text);
      expect(spans.length).toBeGreaterThan(0);
      expect(spans.filter(({ start, end }, at) => start >= end || start < (spans[at - 1]?.end ?? 0))).toEqual([]);
      expect(documentSchema.safeParse({ text, structure }).error).toBeUndefined();
      expect(splitDocument({ text, structure, language }).spans).toEqual(spans);
    }),
    { numRuns: 1000 },
  );
});

/** How many characters the patterns are given and the slices copy. Unlike time, it is the same on every run. */
function workOf(run) {
  const [{ exec }, { slice }] = [RegExp.prototype, String.prototype];
  let work = 0;
  RegExp.prototype.exec = function (text) {
    const from = this.global || this.sticky ? this.lastIndex : 0;
    const match = exec.call(this, text);
    work += 1 + (match ? match.index + match[0].length - from : this.sticky ? 0 : String(text).length - from);
    return match;
  };
  String.prototype.slice = function (...range) {
    const part = slice.apply(this, range);
    work += part.length;
    return part;
  };
  try {
    run();
  } finally {
    RegExp.prototype.exec = exec;
    String.prototype.slice = slice;
  }
  return work;
}

it("does work in proportion to the text", () => {
  const forms = fc.constantFrom(
    [(body) => `Ann: I said ${body}.\nBob: um ${body}\n`],
    [(body) => `so the ${body} of the\n`],
    [(body) => `00:00:01,000 --> 00:00:02,000\n${body} and\n\n`],
    [(body) => `00:00:01,000 --> 00:00:02,000\n${body}. And\n\n`, "SRT"],
  );
  fc.assert(
    fc.property(forms, words(1, 10), ([unit, format], body) => {
      const workAt = (count) => workOf(() => sentencesOf(unit(body).repeat(count), format));
      expect(workAt(400)).toBeLessThan(5 * workAt(100));
    }),
    { numRuns: 16 },
  );
});
