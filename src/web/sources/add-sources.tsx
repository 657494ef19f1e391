import { type KeyboardEvent, type SyntheticEvent, useRef } from "react";
import { draft } from "./draft.ts";
import { KNOWN_EXTENSIONS } from "./file-formats.ts";
import type { Sources } from "./use-sources.ts";

export function AddSources({ sources, action }: { sources: Sources; action: string }) {
  const text = draft.useValue();
  const chooser = useRef<HTMLInputElement>(null);
  const canSubmit = text.trim() !== "" && sources.waiting.length === 0;

  async function submit(event: SyntheticEvent) {
    event.preventDefault();
    // What is typed while the text is being read stays in the box.
    if (canSubmit && (await sources.addText(text)) && draft.get().startsWith(text)) {
      draft.set(draft.get().slice(text.length));
    }
  }
  const submitOnControlEnter = (event: KeyboardEvent) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event);

  function choose(input: HTMLInputElement) {
    sources.addFiles([...(input.files ?? [])]);
    // So that the same file can be chosen again.
    input.value = "";
  }

  return (
    <form className="card add-sources" onSubmit={submit}>
      <textarea
        aria-label="Text to summarize"
        placeholder="Paste text here, or drop files anywhere"
        dir="auto"
        value={text}
        onChange={({ target }) => draft.set(target.value)}
        onKeyDown={submitOnControlEnter}
      />
      <div className="row">
        <button type="button" onClick={() => chooser.current?.click()}>
          Choose files…
        </button>
        <input
          ref={chooser}
          type="file"
          hidden
          multiple
          accept={KNOWN_EXTENSIONS.join()}
          onChange={({ target }) => choose(target)}
        />
        <span className="muted formats">PDF, Word, HTML, Markdown or text</span>
        <button type="submit" className="primary" disabled={!canSubmit}>
          {action}
        </button>
      </div>
    </form>
  );
}
