import { useCallback } from "react";
import { present, request } from "../api/request.ts";
import { usePaged } from "../api/use-loaded.ts";
import { CorpusDocuments } from "../generated/operations.ts";
import { asTime, counted } from "../parts/format.ts";
import { LinkedName } from "../parts/linked-name.tsx";
import { Problem } from "../parts/messages.tsx";
import { Pager } from "../parts/pager.tsx";
import { nameOf } from "../sources/read-sources.ts";

const DOCUMENTS_A_PAGE = 20;

interface Props {
  name: string;
  revision: number;
  onOpen(cluster: string): void;
}

export function Documents({ name, revision, onOpen }: Props) {
  const { value, error, reload, pager } = usePaged(
    DOCUMENTS_A_PAGE,
    // biome-ignore lint/correctness/useExhaustiveDependencies: a new revision has other documents
    useCallback(
      async (range: { first: number; after: string | null }, signal: AbortSignal) =>
        present((await request(CorpusDocuments, { name, ...range }, signal)).corpus).documents,
      [name, revision],
    ),
  );
  return (
    <section className="card across" aria-label="Stored documents">
      <h2>Documents</h2>
      <Problem title="Cannot list the documents" error={error} onRetry={reload} />
      {value?.totalCount === 0 && <p className="muted">It has none yet.</p>}
      <ul className="documents">
        {value?.nodes.map(({ id, key, title, url, language, publishedAt, cluster, sentences }) => {
          const shared = cluster?.key === `document:${key}` ? undefined : cluster?.key;
          const label = nameOf({ title, key }, sentences.nodes[0]?.text ?? "");
          return (
            <li key={id}>
              <div>
                <strong>
                  <LinkedName name={label} url={url} />
                </strong>
                <p dir="auto" lang={language}>
                  {sentences.nodes[0]?.text}
                </p>
                <small className="muted">
                  {[counted(sentences.totalCount, "sentence"), language, publishedAt && asTime(publishedAt)]
                    .filter(Boolean)
                    .join(" · ")}
                  {shared !== undefined && (
                    <>
                      {" · in the cluster "}
                      <bdi>{shared}</bdi>
                    </>
                  )}
                </small>
              </div>
              <button type="button" aria-description={shared ?? label} onClick={() => cluster && onOpen(cluster.key)}>
                {shared === undefined ? "Summarize" : "Summarize cluster"}
              </button>
            </li>
          );
        })}
      </ul>
      <Pager noun="documents" {...pager} />
    </section>
  );
}
