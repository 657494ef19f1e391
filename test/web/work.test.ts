import { describe, expect, it } from "vitest";
import { CHROMIUM, soon } from "./support/browser.ts";
import { usePage } from "./support/served.ts";

describe.runIf(CHROMIUM)("the user's work on the page", () => {
  const { openPage } = usePage();

  it("keeps a typed length when its unit is chosen afterwards", async () => {
    const { page, openSample, choose } = await openPage();
    await openSample();
    const length = page.getByRole("spinbutton", { name: "Length" });
    const lengthIn = async (unit) => {
      await choose("Unit of length", unit);
      return length.inputValue();
    };
    expect(await lengthIn("words")).toBe("80");
    await length.fill("150");
    expect([await lengthIn("characters"), await lengthIn("ratio"), await lengthIn("words")]).toEqual([
      "150",
      "20",
      "150",
    ]);
    await length.fill("2.5");
    await length.press("Tab");
    expect([await length.inputValue(), await lengthIn("ratio")]).toEqual(["2.5", "2.5"]);
  });

  it("opens a phone's sheet at its top, clear of the focus, and closes it on Esc", async () => {
    const { page, openSample, region } = await openPage("", { viewport: { width: 360, height: 640 } });
    await openSample();
    const why = region("Why");
    const picks = region("Summary").locator("ol button");
    const focusIsClear = async () => {
      const [focused, sheet] = [await page.locator(":focus").boundingBox(), await why.boundingBox()];
      return focused.y >= 0 && focused.y + focused.height <= sheet.y;
    };
    await picks.nth(1).click();
    await soon(focusIsClear).toBe(true);
    const scrolled = () => why.evaluate((sheet) => sheet.scrollTop);
    await why.evaluate((sheet) => sheet.scrollTo(0, 100));
    expect(await scrolled()).toBe(100);
    await page.keyboard.press("ArrowDown");
    await soon(scrolled).toBe(0);
    for (let stop = 0; stop < 5; stop++) {
      await page.keyboard.press("Tab");
      expect(await focusIsClear()).toBe(true);
    }

    await page.keyboard.press("Escape");
    expect([await why.isVisible(), await page.locator(":focus").getAttribute("type")]).toEqual([false, "range"]);
    await picks.first().click();
    await why.getByRole("button", { name: "Pin", exact: true }).press("Escape");
    expect([await why.isVisible(), await page.locator(":focus").getAttribute("role")]).toEqual([false, "listbox"]);
  });
});
