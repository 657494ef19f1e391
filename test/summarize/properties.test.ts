import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { explain } from "../../src/explain/decisions.ts";
import { sum } from "../../src/lib/math.ts";
import { METHOD_NAMES } from "../../src/summarize/methods.ts";
import { present } from "../../src/summarize/presentation.ts";
import { select } from "../../src/summarize/select.ts";
import { cases, useClusters } from "../support/clusters.ts";

const clusterOf = useClusters();
const wordsIn = (text) => text.split(/\s+/).filter(Boolean).length;
const groupOf = (text) => text.toLowerCase().match(/\w+/g)?.join();

describe.each(METHOD_NAMES)("%s", (method) => {
  const holds = (check) =>
    fc.assert(
      fc.property(cases, ({ texts, parameters, budget, strict }) => {
        const source = texts.flat();
        const analysis = clusterOf(texts);
        const selection = select(analysis, { method, budget: { ...budget, strict }, parameters });
        const explanations = source.map((_, index) => explain(analysis, selection, index));
        check({
          text: present(analysis, selection, "READING").text,
          source,
          budget,
          strict,
          selection,
          explanations,
          picked: selection.picks.map((index) => source[index]),
        });
      }),
    );

  it("keeps to the budget, or says why not", () => {
    holds(({ source, budget: { unit, amount }, strict, selection, picked, text }) => {
      const notes = (selection.notes ?? []).map(({ code }) => code);
      if (unit === "sentences") {
        expect(picked).toHaveLength(Math.min(amount, new Set(source.map(groupOf).filter(Boolean)).size));
        expect(notes.includes("SHORT_OF_BUDGET")).toBe(picked.length < amount);
        return;
      }
      const cap = unit === "ratio" ? amount * wordsIn(source.join(" ")) + 1e-9 : amount;
      const isOver = (unit === "characters" ? text.length : wordsIn(text)) > cap;
      expect(isOver).toBe(notes.includes("OVER_BUDGET"));
      expect(picked.length === 0).toBe(notes.includes("NOTHING_FITS"));
      if (isOver) expect([picked.length, strict]).toEqual([1, false]);
      if (picked.length === 0) expect(strict).toBe(true);
    });
  });

  it("never says the same words twice", () => {
    holds(({ picked }) => expect(new Set(picked.map(groupOf).filter(Boolean)).size).toBe(picked.length));
  });

  it("has finite scores, which their contributions add up to", () => {
    holds(({ explanations, selection }) => {
      for (const { score, contributions } of [
        ...explanations.flatMap(({ score }) => score ?? []),
        ...(selection.rankedSets ?? []),
      ]) {
        expect(Number.isFinite(score)).toBe(true);
        expect(sum(contributions.map(({ value, weight }) => value * weight))).toBeCloseTo(score, 9);
      }
    });
  });

  it("gives reasons that agree with the picks", () => {
    holds(({ explanations, selection: { picks } }) => {
      for (const { index, code, rival, standing, score, valueToBeat, measure } of explanations) {
        expect(code === "PICKED").toBe(picks.includes(index));
        if (rival !== undefined) expect(picks).toContain(rival);
        if (code === "FILLER") expect(standing.value).toBeLessThan(measure);
        if (code === "OUTSCORED") expect(standing?.value ?? score?.score ?? -Infinity).toBeLessThanOrEqual(valueToBeat);
      }
    });
  });
});
