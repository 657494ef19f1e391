import { expect, it } from "vitest";
import { findHeadings, nameOfHeading } from "../../src/text/sentences/headings.ts";
import { splitSentences } from "../../src/text/sentences/split.ts";

const PROSE = "The pump failed during the night. Nobody was hurt.";

function headingsOf(text, language = "en") {
  const spans = splitSentences(text, language);
  const isHeading = findHeadings(text, spans, language);
  return spans.filter((_, at) => isHeading[at]).map(({ start, end }) => text.slice(start, end));
}

it.each([
  [`Findings\n\n${PROSE}\n\nWhat it cost\n${PROSE}`, ["Findings", "What it cost"]],
  [`2.1 Pump tests\r\n\r\n${PROSE}`, ["2.1 Pump tests"]],
  [`Findings\n========\n\n${PROSE}`, ["Findings"]],
  [`## the end.\n\nok`, ["## the end."]],
  [`Chapter 2\n\nResults\n\n${PROSE}`, ["Chapter 2", "Results"]],
  [`What did it cost?\n\n${PROSE}`, ["What did it cost?"]],
  ["Key findings:\n- the pump failed\n- the crew left", ["Key findings:"]],
  [`Contents\nAims\nMethod\nResults\nCosts\n\nAims\n\n${PROSE}`, ["Aims"]],
  [`Apples\nPears\nPlums\nFigs\n${PROSE}`, []],
  ["Great battery life and a sharp screen\nThe box was dented.\nBest battery of any phone so far\nIt came late.", []],
  [`Anna: We must move the launch\nBen: I agree.\nAnna: Is May too late?\nBen: It is fine.\n${PROSE} ${PROSE}`, []],
  [`Decisions\n1. Move the launch to May\n2. Close the Leeds office\n\n${PROSE}`, ["Decisions"]],
  [`Pump review\n\nContents\nAims\nMethod\nCosts\n\nAims\n\n${PROSE}`, ["Pump review", "Aims"]],
  [`${PROSE}\n\nAnn Lee`, []],
  [`By Ann Lee\n\n${PROSE}`, []],
  [`Photo: harbour office\n\n${PROSE}`, []],
  [`Share this story\n\n${PROSE}`, []],
  [`Dear residents,\n\n${PROSE}`, []],
  [`The harbour master told the inquiry:\n\n${PROSE}`, []],
])("finds the headings of %j", (text, expected) => expect(headingsOf(text)).toEqual(expected));

it.each(["NFC", "NFD"])("finds Vietnamese headings, but no credits, in %s", (form) => {
  const text = "Ảnh: Báo Huế\nThiệt hại ban đầu\nBão làm đổ nhiều cây xanh trong đêm.".normalize(form);
  expect(headingsOf(text, "vi")).toEqual(["Thiệt hại ban đầu".normalize(form)]);
});

it.each(["## Costs ##", "**Costs**", "Costs:"])("names %j", (heading) => expect(nameOfHeading(heading)).toBe("Costs"));
