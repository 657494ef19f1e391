import { useEffect, useState } from "react";
import { webAddress } from "../parts/format.ts";
import type { Located, Source } from "../sources/source.ts";

const CONFIRM_MS = 1500;

const selectAll = (area: HTMLTextAreaElement | null) => area?.select();

export function CopyButton({ label, text }: { label: string; text: string }) {
  const [state, setState] = useState<"idle" | "copied" | "refused">("idle");
  useEffect(() => {
    if (state !== "copied") return;
    const timer = setTimeout(setState, CONFIRM_MS, "idle");
    return () => clearTimeout(timer);
  }, [state]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setState("copied");
    } catch {
      // A page that came over plain HTTP from another machine has no clipboard.
      setState("refused");
    }
  }

  return (
    <>
      <button type="button" aria-live="polite" onClick={copy}>
        {state === "copied" ? "Copied" : label}
      </button>
      {state === "refused" && (
        <label className="field by-hand">
          <span>The browser would not copy it, so copy it from here</span>
          <textarea ref={selectAll} readOnly value={text} onBlur={() => setState("idle")} />
        </label>
      )}
    </>
  );
}

/** A list of the picks, each with its document and page. */
export function asMarkdown(sources: Source[], picks: Located[]): string {
  const items = picks.map((pick) => {
    const { name, url } = sources[pick.documentIndex];
    const address = webAddress(url)?.replace(/[\\&]/g, "\\$&");
    const cited = address ? `[${escaped(name)}](<${address}>)` : escaped(name);
    const page = pick.sentence.page ? `, p. ${pick.sentence.page}` : "";
    return `- ${escaped(pick.text ?? pick.sentence.text)} (${cited}${page})\n`;
  });
  return items.join("");
}

/** On one line, and inert in CommonMark and in GitHub's extensions. */
function escaped(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\`*_[\]<>&~|$@]|^[#+-]|(?<=^\d+)[.)]|:(?=\/\/)|(?<=www)\./gi, "\\$&");
}
