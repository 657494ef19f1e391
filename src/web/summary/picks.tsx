import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { PicksFragment } from "../generated/operations.ts";
import { counted } from "../parts/format.ts";
import { Notes } from "../parts/messages.tsx";
import { Pager } from "../parts/pager.tsx";
import { isAt, keyOf, type Located, type Source } from "../sources/source.ts";
import { Quotation } from "../why/quotation.tsx";
import { asMarkdown, CopyButton } from "./copy.tsx";

const PICKS_A_PAGE = 50;

export interface Picking {
  sources: Source[];
  selected?: Located;
  onSelect(located: Located): void;
}

interface Props extends Picking {
  title: string;
  summary: PicksFragment;
  isBaseline?: boolean;
  bestMatch?: Located;
  children?: ReactNode;
}

export function Picks({ title, summary, sources, selected, onSelect, isBaseline, bestMatch, children }: Props) {
  const { sentences, notes, text } = summary;
  const words = sentences.reduce(
    (total, pick) => total + pick.sentence.words + runsIn(pick.text) - runsIn(pick.sentence.text),
    0,
  );
  const [turnedTo, turnTo] = useState(0);
  const page = turnedTo * PICKS_A_PAGE < sentences.length ? turnedTo : 0;
  const shown = sentences.slice(page * PICKS_A_PAGE, (page + 1) * PICKS_A_PAGE);
  const current = selected && shown.find((pick) => isAt(pick, selected));
  return (
    <section className={isBaseline ? "card picks baseline" : "card picks"} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span
          className="muted"
          role="status"
        >{`${counted(sentences.length, "sentence")}, ${counted(words, "word")}`}</span>
      </header>
      <Notes notes={notes} />
      <ol onKeyDown={moveByArrows}>
        {shown.map((pick) => (
          <li key={keyOf(pick)}>
            {bestMatch && isAt(pick, bestMatch) && <small className="best-match">Best match</small>}
            <Quotation
              sources={sources}
              located={pick}
              aria-current={pick === current}
              tabIndex={pick === (current ?? shown[0]) ? 0 : -1}
              onClick={() => onSelect(pick)}
            />
          </li>
        ))}
      </ol>
      <Pager noun="picks" page={page} size={PICKS_A_PAGE} total={sentences.length} onTurn={turnTo} />
      {children}
      {sentences.length > 0 && (
        <footer className="row">
          <CopyButton label="Copy text" text={text} />
          <CopyButton label="Copy Markdown" text={asMarkdown(sources, sentences)} />
        </footer>
      )}
    </section>
  );
}

/** The server counts a sentence's words in any script. What a summary adds to it or cuts from it has spaces. */
function runsIn(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

/** The list is one tab stop, however long. */
function moveByArrows(event: KeyboardEvent<HTMLElement>) {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  event.preventDefault();
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const next = buttons[buttons.indexOf(event.target as HTMLButtonElement) + (event.key === "ArrowDown" ? 1 : -1)];
  next?.focus();
  next?.click();
}
