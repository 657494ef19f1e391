import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { explain } from "../../src/explain/decisions.ts";
import { compare, evidenceFor } from "../../src/explain/evidence.ts";
import { roomAfter } from "../../src/summarize/budget.ts";
import { METHOD_NAMES } from "../../src/summarize/methods.ts";
import { budgetOf, select } from "../../src/summarize/select.ts";
import { locateWords } from "../../src/text/phrases.ts";
import { scoringWords } from "../../src/text/words.ts";
import { cases, useClusters } from "../support/clusters.ts";

const clusterOf = useClusters();
const places = fc.uniqueArray(fc.nat(30), { maxLength: 3 });
const spelling = (text) => ` ${scoringWords(text).join(" ")} `;

describe.each(METHOD_NAMES)("%s", (method) => {
  const holds = (check) =>
    fc.assert(
      fc.property(cases, places, places, ({ texts, parameters, budget }, pins, excludes) => {
        const analysis = clusterOf(texts);
        const groupOf = (index) => analysis.sentences[index].duplicateGroup;
        const pinned = analysis.eligible.filter((index) => pins.includes(index));
        const excluded = analysis.eligible.filter((index) => excludes.includes(index) && !pins.includes(index));
        fc.pre(analysis.eligible.some((index) => !excluded.map(groupOf).includes(groupOf(index))));
        const request = { method, budget: { ...budget, strict: false }, parameters, pinned, excluded };
        const selection = select(analysis, request);
        const explanations = analysis.sentences.map((_, index) => explain(analysis, selection, index));
        const again = (changes) => select(analysis, { ...request, ...changes });
        check({ analysis, request, selection, explanations, again, groupOf });
      }),
      { numRuns: 40 },
    );

  it("keeps the pins, leaves out the excluded and their copies, and fits the rest around them", () => {
    holds(
      ({
        analysis,
        request: { pinned, excluded, budget: asked },
        selection: { picks, notes },
        explanations,
        groupOf,
      }) => {
        const chosen = picks.filter((index) => !pinned.includes(index));
        expect(explanations.filter(({ code }) => code === "PINNED").map(({ index }) => index)).toEqual(pinned);
        expect(picks).toHaveLength(pinned.length + chosen.length);
        for (const index of chosen) expect([...pinned, ...excluded].map(groupOf)).not.toContain(groupOf(index));
        for (const index of excluded) expect(explanations[index].code).toBe("EXCLUDED");
        const isOver = roomAfter(budgetOf(analysis, { method, budget: asked }), picks) < 0;
        expect(notes.some(({ code }) => code === "OVER_BUDGET")).toBe(isOver);
        if (isOver && pinned.length > 0) expect(chosen).toEqual([]);
      },
    );
  });

  it("names only picks as rivals, and never a pin as having won", () => {
    holds(({ explanations, request, selection }) => {
      for (const { rival, margin, displaced = [] } of explanations.filter(({ code }) => code === "OUTSCORED")) {
        expect(margin ?? 0).toBeGreaterThanOrEqual(0);
        for (const winner of [rival ?? displaced].flat()) {
          expect(selection.picks).toContain(winner);
          expect(request.pinned).not.toContain(winner);
        }
      }
    });
  });

  it("finds room for a sentence once the pins that crowded it out are gone", () => {
    holds(({ explanations, again }) => {
      const unpinned = again({ pinned: [] });
      for (const { index } of explanations.filter(({ isCrowdedOut }) => isCrowdedOut)) {
        const { code, standing } = unpinned.decisionOn(index);
        expect(code !== "TOO_LONG" || standing !== undefined).toBe(true);
      }
    });
  });

  it("quotes key phrases that are in the pick, and in no other", () => {
    holds(({ analysis, request, selection }) => {
      const textOf = (index) => analysis.sentences[index].text;
      const expectOnlyIn = (phrases, own, others) => {
        for (const { text, index, weight } of phrases) {
          expect(own).toContain(index);
          expect(textOf(index)).toContain(text);
          expect(weight).toBeGreaterThan(0);
          for (const other of others) expect(spelling(textOf(other))).not.toContain(spelling(text));
        }
      };
      const { picks } = selection;
      for (const [pick, { keyPhrases }] of evidenceFor(analysis, request, selection)) {
        expectOnlyIn(
          keyPhrases,
          [pick],
          picks.filter((other) => other !== pick),
        );
      }
      const lead = analysis.eligible.slice(0, 3);
      const [own, other] = compare(analysis, request, picks, lead);
      expectOnlyIn(own.keyPhrases, picks, lead);
      expectOnlyIn(other.keyPhrases, lead, picks);
    });
  });
});

it("locates every scoring word, in any script", () => {
  const pieces = [
    "İstanbul",
    "don't",
    "soft\u00adware",
    "東京では雨が",
    "ＡＢＣ１",
    "مُحَمَّد",
    "ـ",
    "ฝนตกหนัก",
    "ΟΔΟΣ",
    "é",
    " ",
    ", ",
    "-",
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces)), (parts) => {
      const text = parts.join("");
      expect(locateWords(text)).toHaveLength(scoringWords(text).length);
    }),
  );
  const text = "The 東京では rain";
  expect(locateWords(text).map(({ start, end }) => text.slice(start, end).toLowerCase())).toEqual(scoringWords(text));
});
