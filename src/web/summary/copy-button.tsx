import { useEffect, useState } from "react";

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
