import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { spokenRulesFor } from "../../src/text/languages/index.ts";
import { isSmallTalk, withoutDisfluencies } from "../../src/text/turns/disfluencies.ts";
import { documentOf, said } from "./read.ts";

const dictation = readFileSync("test/fixtures/unpunctuated.txt", "utf8");

it.each([
  ["Um , so we'll , uh , we'll ship {vocalsound} the the T_V_ .", "So we'll ship the TV."],
  ["We, um, agreed, you know, to s sell it.", "We agreed, to sell it."],
  ["I-I think th- the plan is, uh, the plan is fine, um.", "I think the plan is fine."],
  ["Our budget is twelve point {disfmarker} twelve fifty .", "Our budget is twelve fifty."],
  ["It is not {disfmarker} we can pay .", "It is not… we can pay."],
  ["It costs twenty um five euros.", "It costs twenty, five euros."],
  ["Ừm, tôi tôi sẽ, ờ, làm từ từ.", "Tôi sẽ làm từ từ.", "vi"],
])("tidies %s", (spoken, written, language = "en") => {
  expect(withoutDisfluencies(spoken, spokenRulesFor(language))).toBe(written);
});

it.each([
  ["In twenty twenty we split it fifty fifty, and had had 5 mm of rain."],
  ["If you like it, it is yours; take plan b because the ER in Walla Walla did a t-test."],
  ["Do you know, or not, whether pre- and post-war prices were so-so?"],
  ["Wir treffen uns um acht, sagt er.", "de"],
])("leaves %s alone", (sentence, language = "en") => {
  expect(withoutDisfluencies(sentence, spokenRulesFor(language))).toBe(sentence);
});

it("tells small talk from a short statement", () => {
  const isSmall = (language) => (sentence) => isSmallTalk(sentence, spokenRulesFor(language));
  const small = [
    "Good morning, Ann.",
    "Yeah , yeah , okay .",
    "Mm-hmm .",
    "{vocalsound}",
    "Thank you all for coming.",
    "Hi everyone, can you hear me?",
    "I don't know.",
  ];
  expect(small.filter(isSmall("en"))).toEqual(small);
  expect(
    ["Thanks, invoice paid.", "Okay, Friday.", "No, 40.", "Sorry, the boiler failed.", "Yes, I will pay."].filter(
      isSmall("en"),
    ),
  ).toEqual([]);
  expect(["Dạ, em chào chị ạ.", "Cảm ơn anh Nam.", "Vâng, giá là năm triệu."].map(isSmall("vi"))).toEqual([
    true,
    true,
    false,
  ]);
});

it("cuts unpunctuated text into clauses, wherever its lines end", () => {
  const pieces = said(dictation);
  expect(pieces).toContain("the new rafters are larch which cost about ninety pounds each");
  expect(pieces[0]).toBe("so today I want to show you how we fixed the leaking roof on the barn");
  for (const lineEnd of [" ", "\n", "\r\n\r\n"]) {
    const wrapped = said(dictation.trim().replace(/(.{30,45}) /g, `$1${lineEnd}`));
    expect(wrapped).toContain(pieces[0]);
    expect(wrapped.filter((piece) => !/^(?:\S+ ){4,29}\S+$/.test(piece) || / (?:the|of|and|to)$/.test(piece))).toEqual(
      [],
    );
  }
});

it("leaves a long sentence, and a list of short lines, as they are", () => {
  expect(said(`The ${"old pier and the ".repeat(12)}wall will close`)).toHaveLength(1);
  expect(
    documentOf("great battery life\nscreen is too dim at night\nkeys feel cheap\n".repeat(9)).structure,
  ).toBeNull();
});
