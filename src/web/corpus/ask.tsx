import { useCallback, useState } from "react";
import { present, request } from "../api/request.ts";
import { useLoaded } from "../api/use-loaded.ts";
import { AskCorpus } from "../generated/operations.ts";
import { LinkedName } from "../parts/linked-name.tsx";
import { Notes, Problem } from "../parts/messages.tsx";
import { nameOf } from "../sources/read-sources.ts";

export function Ask({ name }: { name: string }) {
  const [typed, setTyped] = useState("");
  // An object, so that the same question can be asked again of new documents.
  const [asked, setAsked] = useState<{ query: string }>();
  const { value, error, isLoading, reload } = useLoaded(
    useCallback(
      async (signal) => asked && present((await request(AskCorpus, { name, ...asked }, signal)).summarize),
      [name, asked],
    ),
  );
  const answer = isLoading || error ? undefined : value;
  return (
    <section className="card across" aria-label="Ask this corpus">
      <h2>Ask</h2>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          setAsked({ query: typed });
        }}
      >
        <input
          className="grow"
          dir="auto"
          aria-label="Question"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <button type="submit" disabled={!typed.trim()}>
          Ask
        </button>
      </form>
      <Problem title="Cannot answer" error={error} onRetry={reload} />
      <div aria-live="polite">
        {asked && isLoading && <p className="muted">Searching…</p>}
        <Notes notes={answer?.notes ?? []} />
        <ul className="documents">
          {answer?.passages.map(({ text, document }) => (
            <li key={document.id}>
              <div>
                <strong>
                  <LinkedName name={nameOf(document, text)} url={document.url} />
                </strong>
                <blockquote className="quotation" dir="auto" lang={document.language}>
                  {text}
                </blockquote>
              </div>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
