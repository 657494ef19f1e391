import { GistqlError } from "../../lib/errors.ts";
import { finishItems, type Outcome } from "../../store/jobs/items.ts";
import type { ClusterRow, JobRow, StoredSummaryRow } from "../../store/rows.ts";
import { putSummaries, withAllSources } from "../../store/summaries.ts";
import type { SummaryContent } from "../corpus/reader.ts";
import type { Sentence } from "../document.ts";
import { checkOptions } from "../options.ts";
import type { Services } from "../services.ts";
import { summarizeDocuments } from "../summarize.ts";
import { clustersNamed, commit, end, type JobKind } from "./jobs.ts";

interface Result {
  summary?: StoredSummaryRow;
  failure?: string;
}

/** A turn of large clusters ends early, so that its progress shows. */
const TURN_MS = 1000;

export const summarizing: JobKind = {
  batch: 8,

  async work(services, job, items) {
    const clusters = await clustersNamed(
      services,
      job,
      items.map(({ key }) => key),
    );
    const results: (Outcome & Result)[] = [];
    const started = performance.now();
    for (const item of items) {
      const cluster = clusters.find(({ key }) => key === item.key);
      results.push({ ...item, ...(cluster ? await summarizeCluster(services, job, cluster) : {}) });
      if (performance.now() - started > TURN_MS) break;
    }
    await commit(services, job, async (tx) => {
      // A summary of a document that has just been deleted or redacted is not stored. Its item stays, for the next turn.
      const whole = await withAllSources(
        tx,
        results.flatMap(({ summary }) => summary ?? []),
      );
      const finished = await finishItems(
        tx,
        job.id,
        results.filter(({ summary }) => !summary || whole.includes(summary)),
      );
      await putSummaries(
        tx,
        finished.flatMap(({ summary }) => summary ?? []),
      );
    });
  },

  conclude: end,
  giveUp: end,
};

async function summarizeCluster(services: Services, job: JobRow, cluster: ClusterRow): Promise<Result> {
  const documents = await services.reader.documentsOfCluster(cluster.id);
  if (documents.length === 0) return {};
  try {
    const options = checkOptions(JSON.parse(job.options as string));
    const { text, method, encoder, sentences, notes, leadIns } = await summarizeDocuments(services, documents, options);
    const stored = ({ document, index, text }: Sentence) => ({ documentId: document.id as string, index, text });
    const picks = sentences.map(({ sentence }) => stored(sentence));
    const content: SummaryContent = {
      text,
      method,
      encoder: encoder?.name,
      sentences: picks,
      leadIns: leadIns.map(stored),
      notes,
    };
    const summary = {
      clusterId: cluster.id,
      corpusId: cluster.corpusId,
      key: cluster.key,
      clusterUpdatedAt: cluster.updatedAt,
      requestedAt: job.createdAt,
      createdAt: new Date(),
      documentIds: documents.map(({ id }) => id as string),
      content: JSON.stringify(content),
    };
    return { summary };
  } catch (error) {
    if (!(error instanceof GistqlError && ["LIMIT_EXCEEDED", "BAD_USER_INPUT"].includes(error.code))) throw error;
    return { failure: error.message };
  }
}
