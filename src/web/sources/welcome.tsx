import { AddSources } from "./add-sources.tsx";
import { ReadingStatus } from "./reading-status.tsx";
import { filesOf, SAMPLES } from "./samples.ts";
import type { Sources } from "./use-sources.ts";

export function Welcome({ sources }: { sources: Sources }) {
  return (
    <div className="welcome">
      <h2>
        Summaries that <mark>say why</mark>
      </h2>
      <p className="muted">
        gistql picks the best sentences of one document or several, word for word, and gives the exact reason for each
        one that it took or passed over.
      </p>
      <AddSources sources={sources} action="Summarize" />
      <div className="row samples">
        <span className="muted">Or try a sample:</span>
        {SAMPLES.map(({ label, language, texts }) => (
          <button
            key={label}
            type="button"
            lang={language}
            disabled={sources.waiting.length > 0}
            onClick={() => sources.addFiles(filesOf(texts))}
          >
            {label}
          </button>
        ))}
      </div>
      <ReadingStatus sources={sources} />
    </div>
  );
}
