import { request } from "../api/request.ts";
import { usePaged, useReloading } from "../api/use-loaded.ts";
import { Corpora, type CorporaQueryVariables } from "../generated/operations.ts";
import { counted } from "../parts/format.ts";
import { Problem } from "../parts/messages.tsx";
import { Pager } from "../parts/pager.tsx";
import { linkTo } from "../shell/route.ts";
import { CorpusDetails } from "./corpus-details.tsx";

const CORPORA_A_PAGE = 20;
const POLL_MS = 5000;

const loadCorpora = async (range: CorporaQueryVariables, signal: AbortSignal) =>
  (await request(Corpora, range, signal)).corpora;

export function CorporaView({ name, onOpen }: { name?: string; onOpen(corpus: string, cluster: string): void }) {
  const corpora = usePaged(CORPORA_A_PAGE, loadCorpora);
  useReloading(corpora, POLL_MS);
  const { value, error, reload, pager } = corpora;
  const problem = <Problem title="Cannot list the corpora" error={error} onRetry={reload} />;
  if (!value) return error ? problem : <p className="waiting">Loading…</p>;
  if (value.totalCount === 0) return <NoCorpora />;

  const shown = name ?? value.nodes[0]?.name;
  return (
    <>
      {problem}
      <div className="corpora">
        <div>
          <nav aria-label="Corpora">
            {value.nodes.map(({ name, documents }) => (
              <a key={name} href={linkTo("corpora", name)} aria-current={name === shown ? "page" : undefined}>
                <bdi>{name}</bdi>
                <small className="muted">{counted(documents.totalCount, "document")}</small>
              </a>
            ))}
          </nav>
          <Pager noun="corpora" {...pager} />
        </div>
        {shown !== undefined && <CorpusDetails key={shown} name={shown} onOpen={(key) => onOpen(shown, key)} />}
      </div>
    </>
  );
}

function NoCorpora() {
  return (
    <div className="welcome">
      <h2>No corpora yet</h2>
      <p className="muted">
        A corpus is a collection of stored documents. gistql learns from it how much position, agreement and variety
        should count for your kind of text. Add a folder of files from a terminal:
      </p>
      <pre className="card">gistql corpus add NAME FOLDER</pre>
      <p className="muted">
        In a checkout, put <code>npx</code> before it. Or run the example named Store in{" "}
        <a href={linkTo("graphiql")}>GraphiQL</a>.
      </p>
    </div>
  );
}
