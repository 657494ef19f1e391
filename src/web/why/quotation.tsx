import type { ComponentProps } from "react";
import { type Located, type Source, whereIs } from "../sources/source.ts";

interface Props extends ComponentProps<"button"> {
  sources: Source[];
  located: Located;
}

/** A sentence with its source, which leads there. */
export function Quotation({ sources, located, ...button }: Props) {
  const { name, language } = sources[located.documentIndex];
  return (
    <button type="button" className="quotation" {...button}>
      <span className="prose" lang={language} dir="auto">
        {located.text ?? located.sentence.text}
      </span>
      <small className="muted">
        <bdi>{name}</bdi>, {whereIs(located)}
      </small>
    </button>
  );
}

export function Phrases({ title, phrases }: { title: string; phrases: { text: string }[] }) {
  if (phrases.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <ul className="row phrases" aria-label={title}>
        {[...new Set(phrases.map(({ text }) => text))].map((text) => (
          <li key={text} dir="auto">
            {text}
          </li>
        ))}
      </ul>
    </>
  );
}
