import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { detectLanguage, languagesToRead } from "../../src/text/detect-language.ts";
import { floods, readExample } from "../support/examples.ts";

it.each([
  ["Sales rose. Costs fell.", "en"],
  ["Hello", "en"],
  ["Gió mạnh. Biển động.", "vi"],
  ["Gió mạnh. Biển động.".normalize("NFD"), "vi"],
  ["Il pleut. La route est fermée.", "fr"],
  ["東京では朝から強い雨が降っています。", "ja"],
])("reads %j as %s", (text, language) => {
  expect(detectLanguage(text)).toBe(language);
});

it("is not misled by an opening in another language", () => {
  const banner = "We use cookies to improve this site and to measure how it is used. ".repeat(5);
  expect(detectLanguage(banner + readFileSync("examples/vi/bao-1.txt", "utf8").repeat(2))).toBe("vi");
});

it.each(["fr", "zh"])("finds a long passage of %s in an English text, but ignores a quotation", (code) => {
  const passage = readExample(`${code}/bridge`);
  const toRead = (text) => languagesToRead({ text, language: detectLanguage(text) });
  const english = floods.join("\n");
  expect(toRead(english + passage.repeat(Math.ceil(english.length / 2 / passage.length)))).toEqual(["en", code]);
  expect(toRead(english + passage.slice(0, 60))).toEqual(["en"]);
});
