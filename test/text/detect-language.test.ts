import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { detectLanguage } from "../../src/text/detect-language.ts";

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
