import { useEffect, useEffectEvent, useRef } from "react";
import type { ExplainedFragment, ReasonCode } from "../generated/operations.ts";
import { keyOf, type Located } from "../sources/source.ts";
import { METHODS } from "../summary/methods.ts";
import type { Choice } from "../summary/settings.ts";
import type { Result } from "../summary/use-summary.ts";
import { Contributions } from "./contributions.tsx";
import { Phrases, Quotation } from "./quotation.tsx";

const RIVALS: Partial<Record<ReasonCode, string>> = { REPEATS: "It repeats", EXCLUDED: "It is a copy of" };
const MAX_BACKING = 5;

interface Props {
  result: Result;
  /** Absent while its page loads, or if nothing was picked. */
  explained?: ExplainedFragment;
  /** On a narrow screen, the panel shows only once a sentence is selected. */
  isOpen: boolean;
  choice?: Choice["kind"];
  language: string;
  onLanguage(language: string): void;
  onChoose(kind: Choice["kind"]): void;
  onSelect(located: Located): void;
  onClose(): void;
}

export function Why({ explained, ...props }: Props) {
  const sheet = useSheet(props.isOpen, explained && keyOf(explained), props.onClose);
  return (
    <section ref={sheet} className={props.isOpen ? "card why open" : "card why"} aria-label="Why">
      <header>
        <h2>{explained ? headingFor(explained.reason.code, !!props.result.summary.rationale) : "Why"}</h2>
        <select
          aria-label="Language of the reasons"
          value={props.language}
          onChange={({ target }) => props.onLanguage(target.value)}
        >
          <option value="en">English</option>
          <option value="vi" lang="vi">
            Tiếng Việt
          </option>
        </select>
        <button type="button" className="quiet close" aria-label="Close" onClick={props.onClose}>
          ×
        </button>
      </header>
      {explained ? (
        <Explanation {...props} explained={explained} />
      ) : (
        <p className="muted">{props.isOpen ? "Loading…" : "Select a sentence."}</p>
      )}
    </section>
  );
}

function headingFor(code: ReasonCode, isComparing: boolean): string {
  if (code === "PINNED") return "Pinned";
  if (code === "EXCLUDED") return "Excluded";
  if (code === "PICKED") return isComparing ? "Why A picked it" : "Why it was picked";
  return isComparing ? "Why A passed it over" : "Why it was passed over";
}

function Explanation({ result, explained, choice, onChoose, onSelect }: Props & { explained: ExplainedFragment }) {
  const { code, text, rival, rivalDocumentIndex, keyPhrases } = explained.reason;
  const { caveat } = METHODS[result.summary.method];
  const backing = explained.reason.backing ?? [];
  const quote = (located: Located) => (
    <Quotation key={keyOf(located)} sources={result.sources} located={located} onClick={() => onSelect(located)} />
  );
  return (
    <>
      <div className={explained.picked ? "subject is-pick" : "subject"}>{quote(explained)}</div>
      <p className="reason" role="status" lang={result.settings.language}>
        {withQuotesIsolated(text)}
      </p>
      <div className="row">
        <button type="button" aria-pressed={choice === "pin"} onClick={() => onChoose("pin")}>
          Pin
        </button>
        <button type="button" aria-pressed={choice === "exclude"} onClick={() => onChoose("exclude")}>
          Exclude
        </button>
      </div>
      {rival && (
        <>
          <h3>{RIVALS[code] ?? "Picked instead"}</h3>
          {quote({ documentIndex: rivalDocumentIndex ?? explained.documentIndex, sentence: rival })}
        </>
      )}
      <Contributions explained={explained} />
      {caveat && explained.score !== null && <p className="muted">{caveat}</p>}
      <Phrases title="Only this sentence mentions" phrases={keyPhrases} />
      {backing.length > 0 && <h3>Other documents say much the same</h3>}
      {backing.slice(0, MAX_BACKING).map(quote)}
      {backing.length > MAX_BACKING && <p className="muted">{`And ${backing.length - MAX_BACKING} more.`}</p>}
    </>
  );
}

/** Right-to-left phrases in a row would otherwise run together, and in the wrong order. */
function withQuotesIsolated(text: string) {
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text never move
  return text.split(/(?<=“)(.*?)(?=”)/).map((part, at) => (at % 2 ? <bdi key={at}>{part}</bdi> : part));
}

const GAP_PX = 12;

/** The behaviour of the Why panel, which on a narrow screen is a sheet over the foot of the window. */
function useSheet(isOpen: boolean, subject: string | undefined, onClose: () => void) {
  const sheet = useRef<HTMLElement>(null);
  const closeOnEscape = useEffectEvent((event: KeyboardEvent) => {
    // The panel has no box while another view is shown.
    if (event.key !== "Escape" || !sheet.current?.offsetHeight) return;
    // A search box would otherwise be emptied as well.
    event.preventDefault();
    onClose();
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: another sentence's reason is read from its top
  useEffect(() => {
    const panel = sheet.current;
    panel?.scrollTo(0, 0);
    if (!panel || !isOpen) return;
    uncoverFocus(panel);
    const stopping = new AbortController();
    const { signal } = stopping;
    addEventListener("focusin", () => uncoverFocus(panel), { signal });
    addEventListener("keydown", (event) => closeOnEscape(event), { signal });
    return () => stopping.abort();
  }, [isOpen, subject]);
  return sheet;
}

/** Scrolls the window until the sheet no longer covers the focused control. The list of sentences scrolls itself. */
function uncoverFocus(sheet: HTMLElement): void {
  const focused = document.querySelector(":focus:not([role=listbox])");
  if (!focused || !sheet.offsetHeight || sheet.contains(focused) || getComputedStyle(sheet).position !== "fixed")
    return;
  focused.scrollIntoView({ block: "nearest" });
  const covered = focused.getBoundingClientRect().bottom - sheet.getBoundingClientRect().top;
  if (covered > 0) scrollBy(0, covered + GAP_PX);
}
