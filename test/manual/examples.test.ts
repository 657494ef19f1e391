import { expect, it } from "vitest";
import { examplesIn, isRunnable, PAGES, patternOf } from "./pages.ts";
import { useReader } from "./reader.ts";

const reader = useReader();

it.each(PAGES.filter((page) => examplesIn(page).some(isRunnable)))("runs the examples of %s", async (page) => {
  await reader.startPage();
  const examples = examplesIn(page).filter(isRunnable);
  const program = examples.filter(({ language }) => language === "js");
  for (const example of examples) {
    if (!program.includes(example)) expectAsShown(example, await reader[example.language](example.code));
  }
  if (program.length === 0) return;
  const results = await reader.js(program.map(({ code }) => code));
  for (const [at, example] of program.entries()) expectAsShown(example, results[at]);
});

function expectAsShown({ place, output }, { failed, stdout, stderr }) {
  const showsError = /"errors"|^gistql: /m.test(output?.code ?? "");
  expect.soft(failed, `${place}\n${stdout}${stderr}`).toBe(showsError);
  if (output?.language === "text")
    expect.soft(failed ? stdout + stderr : stdout, place).toMatch(patternOf(output.code));
  if (output?.language === "json") {
    const elided = (_, value) =>
      typeof value === "string" && value.includes("…") ? expect.stringMatching(patternOf(value)) : value;
    expect.soft(JSON.parse(stdout), place).toMatchObject(JSON.parse(output.code, elided));
  }
}
