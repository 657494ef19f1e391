import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { languagesWithRules, rulesFor } from "../../src/text/languages/index.ts";
import { normalize } from "../../src/text/normalize.ts";
import { isQuestion } from "../../src/text/punctuation.ts";
import { hasUnbalancedQuotes } from "../../src/text/quotations.ts";
import { findHeadings } from "../../src/text/sentences/headings.ts";
import { splitSentences } from "../../src/text/sentences/split.ts";
import { scoringWords } from "../../src/text/words.ts";
import { readExample } from "../support/examples.ts";
import { temporaryFolder } from "../support/folders.ts";
import { expectBoundaries, split } from "../support/sentences.ts";
import { wrap } from "../support/wrap.ts";

describe("boundaries", () => {
  it.each([
    ["fr", "M. Le Gall arrive à 8 h.| Pourquoi ?| « Le pont tient. »| Voir p. 12, etc.| Il part."],
    ["fr", "« Est-ce sûr ? » demande Mme Roux.| Personne ne répond !"],
    ["de", "Am 3. Oktober kamen z. B. ca. 20 Gäste.| Er wurde 3.| Dann ging er."],
    ["de", "„Die Brücke hält.“| Das kostet 2 Mio. Euro bzw. mehr.| »Gut.«| Sie ging."],
    ["es", "La Sra. Ortega viajó a EE. UU. el lunes.| ¿Volverá?| ¡Claro!| —¿Cuándo? —preguntó él."],
    ["pt", "O Sr. Silva mora na Av. Brasil.| Ele saiu."],
    ["it", "Il dott. Rossi cita l'art. 5.| Poi esce."],
    ["ru", "А. С. Пушкин жил на ул. Мойки, т. е. в центре, до 1837 г.| Он погиб.| — Где? — спросил я."],
    ["ar", "وصل د. سامي إلى المدينة.| هل الجسر آمن؟| نعم، إنه آمن."],
    ["hi", "डॉ. ए. के. शर्मा आए।| क्या पुल बंद है?| हाँ।|वह बंद है।"],
    ["zh", "大桥关闭了。|损失约2.5亿元！|他说：“我们不会冒险。”|“真的吗？”记者问。|没有人回答。"],
    ["zh", "大桥关闭了!|为什么?|因为洪水.|详见example.org网站。"],
    ["ja", "東京では朝から強い雨が降っています。|大阪は一日中晴れる見込みです。"],
    ["ja", "彼は「雨です。」と言った。|雨量は３．５ミリだった．|傘はない。"],
    ["th", "กรมอุตุนิยมวิทยาเตือนว่าจะมีฝนตกหนักในภาคเหนือตลอดสัปดาห์นี้| ประชาชนในพื้นที่เสี่ยงควรเตรียมย้ายของขึ้นที่สูง"],
    ["th", "กรมอุตุนิยมวิทยาเตือนว่าจะมีฝนตกหนักในภาคเหนือตลอดสัปดาห์นี้ ซึ่งอาจทำให้เกิดน้ำท่วมฉับพลันในหลายพื้นที่"],
    ["th", "สะพานแห่งนี้สร้างเมื่อ พ.ศ. 2510 และเชื่อมจังหวัดเชียงใหม่ ลำพูน ลำปาง และจังหวัดอื่น ๆ ในภาคเหนือของประเทศ"],
    ["th", "วันนี้สะพานปิดซ่อมทั้งวันนะครับ| กรุณาใช้อุโมงค์แทนจนกว่าจะซ่อมเสร็จ"],
    ["ko", "다리가 폐쇄되었다.| 주민들은 대피했다."],
    ["en", "The bridge closed.| 大桥关闭了。|पुल बंद है।| Dr. Lee left."],
  ])("%s: %s", (language, marked) => {
    expectBoundaries(marked, language);
    expectBoundaries(marked.normalize("NFD"), language);
  });

  it.each([
    ["zh", "购买牛奶和鸡蛋|\n带小狗去湖边散步|\n给银行打电话"],
    ["zh", "注意事项：|\n一、关闭大桥|\n二、疏散居民。"],
    ["zh", "洪水迫使马伦市关闭主要大桥并疏散居民|\n消防员从河流附近的社区疏散了三百名居民。"],
    ["th", "ซื้อนมและไข่ที่ร้าน|\nพาสุนัขไปเดินเล่น|\nโทรหาธนาคาร"],
  ])("%s: %j", (language, marked) => expectBoundaries(marked, language));

  it("cuts a long Chinese run with no stop at its commas", () => {
    const pieces = split("河水漫过了低处的道路和农田，".repeat(60), "zh");
    expect(pieces.length).toBeGreaterThan(3);
    for (const piece of pieces) expect(piece).toMatch(/^.{60,200}，$/);
  });
});

describe.each(["fr", "de", "es", "ru", "ar", "hi", "zh", "ja", "th"])("the example in %s", (language) => {
  const text = readExample(`${language}/bridge`);
  // These wrap between any two letters.
  const anywhere = (length) => text.replace(new RegExp(`.{${length},}?(?<=\\p{L}\\p{M}*)(?=\\p{L})`, "gu"), "$&\r\n");
  const wrapped =
    { zh: () => anywhere(24), ja: () => anywhere(36), th: () => anywhere(70) }[language] ?? (() => wrap(text, 72));

  it("has a heading and eight sentences", () => {
    expect(findHeadings(text, splitSentences(text, language), language)).toEqual([true, ...Array(8).fill(false)]);
  });

  it("has the same sentences when it is wrapped", () => {
    expect(split(wrapped(), language).map(normalize)).toEqual(split(text, language));
  });
});

it.each([
  ["fr", "fermé fermées fermer ferme"],
  ["de", "Brücke Brücken"],
  ["es", "reparación reparaciones reparar"],
  ["pt", "reparação reparações reparar"],
  ["it", "ponte ponti"],
  ["ru", "мост моста мостами мосту"],
  ["ar", "مدينة المدينة للمدينة والمدينه"],
  ["ar", "مهندس المهندسون للمهندسين"],
  ["hi", "निवासी निवासियों"],
])("gives one stem in %s to %s", (language, words) => {
  expect(new Set(scoringWords(words).map(rulesFor(language).stem)).size).toBe(1);
});

it.each([
  ["他说“我们不会冒险”。", false],
  ["他说：“我们不会冒险。", true],
  ["彼は「雨です」と言った。", false],
  ["危険は冒せない」と述べた。", true],
  ["« Le pont a tenu », dit-il.", false],
  ["„Die Brücke hält“, sagte er.", false],
  ["«Мост выстоял.", true],
])("tells whether %s cuts a quotation", (sentence, isCut) => expect(hasUnbalancedQuotes(sentence)).toBe(isCut));

it("knows a question in any script", () => {
  expect(["安全吗？", "هل هو آمن؟", "« Est-ce sûr ? »", "Где? Там"].map(isQuestion)).toEqual([true, true, true, false]);
});

it.each(languagesWithRules())("lists the stop words of %s as they are matched", (language) => {
  const { stopWords, personal } = rulesFor(language);
  expect(stopWords.size).toBeGreaterThan(50);
  expect([...stopWords, ...personal].filter((word) => word !== normalize(word).toLowerCase())).toEqual([]);
});

it("takes a new language from the one file that the manual shows", () => {
  const folder = temporaryFolder();
  for (const path of ["package.json", "dist/text", "dist/lib/collections.js", "dist/lib/package-file.js"]) {
    cpSync(path, join(folder, path), { recursive: true });
  }
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"));
  const script = `import { splitSentences } from "./dist/text/sentences/split.js";
    console.log(splitSentences("Dhr. Smit woont hier. Hij werkt thuis.", "nl-BE").length)`;
  const count = () => Number(execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: folder }));

  expect(count()).toBe(3);
  const [, source] = /```ts\n(.*?)```/s.exec(readFileSync("docs/languages.md", "utf8"));
  writeFileSync(join(folder, "dist/text/languages/nl.js"), source.replaceAll('.ts"', '.js"'));
  expect(count()).toBe(2);
});
