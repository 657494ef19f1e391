import { unique } from "../../collections.ts";
import { GistqlError } from "../../errors.ts";
import { finishItems, nextItems, type Outcome } from "../../store/bulk/items.ts";
import { type DocumentDraft, putInCorpus } from "../../store/put-documents.ts";
import type { JobItemRow, JobRow } from "../../store/rows.ts";
import { draftOf } from "../add-documents.ts";
import { documentOf } from "../document.ts";
import { ownClusterKey } from "../keys.ts";
import { modelOfCorpus } from "../models.ts";
import type { Services } from "../services.ts";
import { CLUSTERS_IN_BACKGROUND, encodeAhead, settleClusters, settlePending } from "../settle.ts";
import { readDocument, splitRead } from "../split-documents.ts";
import { clustersNamed, commit, end, type JobKind } from "./job-kind.ts";
import { probe } from "./outage.ts";
import type { QueuedDocument } from "./start-import.ts";

export const importing: JobKind = {
  batch: 16,

  async work(services, job, items) {
    if (job.waitingFor) {
      // Storing needs no encoder. Running ahead of it would leave all the encoding to the one worker that concludes.
      const corpus = await services.reader.corpusById(job.corpusId);
      if (corpus) await probe(services.encoder, modelOfCorpus(services.encoder.models, corpus));
    }
    const drafted = await draftItems(services, job, items);
    const stored = await commit(services, job, async (tx, { corpus }) =>
      putInCorpus(
        tx,
        corpus,
        (await finishItems(tx, job.id, drafted)).flatMap(({ draft }) => draft ?? []),
        job.createdAt,
      ),
    );
    if (!stored) return;
    if (stored.replaced > 0) await services.forgetRemoved();

    // A cluster that spans several turns is encoded turn by turn, and measured once, after its last document.
    const [unfinished] = (await nextItems(services.prisma, items[0], 1, 1)).map((next) => queuedIn(next).cluster);
    const clusters = await clustersNamed(services, job, unique(drafted.map(({ clusterKey }) => clusterKey)));
    const whole = clusters.filter(({ key, pending }) => pending && key !== unfinished);
    if (whole.length > 0) await settleClusters(services, stored.corpus, whole);
    const partial = clusters.find(({ key, pending }) => pending && key === unfinished);
    if (!partial) return;
    const members = stored.documents.filter(({ clusterId }) => clusterId === partial.id);
    await encodeAhead(services, stored.corpus, partial.id, members.map(documentOf));
  },

  /** A turn that was cut off after storing its documents has left their clusters pending. */
  async conclude(services, job) {
    const corpus = await services.reader.corpusById(job.corpusId);
    if (corpus) await settlePending(services, corpus, CLUSTERS_IN_BACKGROUND);
    await end(services, job);
  },

  /** The documents are stored, and the servers go on trying the clusters that are pending. */
  giveUp: end,
};

/** Each item with its draft, or with its failure if its file cannot be read. */
async function draftItems(services: Services, job: JobRow, items: JobItemRow[]) {
  const drafted: (Outcome & { clusterKey: string; draft?: DocumentDraft })[] = [];
  for (const item of items) {
    const { at, publishedAt, ...input } = queuedIn(item);
    const outcome = { ...item, clusterKey: input.cluster ?? ownClusterKey(item.key) };
    try {
      const read = await readDocument(
        services,
        { ...input, publishedAt: publishedAt ? new Date(publishedAt) : null },
        at,
      );
      const [document] = await splitRead(services, [read]);
      const defaultTime = new Date(job.createdAt.getTime() + at);
      drafted.push({ ...outcome, draft: { ...(await draftOf(document, item.key, input.cluster)), defaultTime } });
    } catch (error) {
      if (!(error instanceof GistqlError)) throw error;
      drafted.push({ ...outcome, key: input.key ?? `documents[${at}]`, failure: error.message });
    }
  }
  return drafted;
}

function queuedIn({ document }: JobItemRow): QueuedDocument {
  return JSON.parse(document as string);
}
