import { GistqlError } from "../../errors.ts";
import { addClusterItems } from "../../store/bulk/items.ts";
import { createJob, endJob, lockJob } from "../../store/bulk/lifecycle.ts";
import { lockCorpus } from "../../store/corpora.ts";
import type { JobRow } from "../../store/rows.ts";
import { notFound } from "../input.ts";
import { findModel } from "../models.ts";
import { planFor, type SummaryOptions } from "../options.ts";
import type { Services } from "../services.ts";

export async function startSummarizing(
  services: Services,
  name: string,
  options?: SummaryOptions | null,
): Promise<JobRow> {
  const { encoder, pin, exclude } = planFor(options);
  if (pin.length + exclude.length > 0) {
    const field = pin.length > 0 ? "options.pin" : "options.exclude";
    throw new GistqlError("BAD_USER_INPUT", "names sentences of one cluster, and a job summarizes many", field);
  }
  if (encoder) findModel(services.encoder.models, encoder, "options.encoder");
  return startOnClusters(services, name, { kind: "SUMMARIZE", options: JSON.stringify(options ?? {}) });
}

export async function startReencoding(services: Services, name: string, modelName: string): Promise<JobRow> {
  const encoder = findModel(services.encoder.models, modelName, "encoder").name;
  const job = await startOnClusters(services, name, { kind: "REENCODE", encoder });
  if (job.encoder === encoder) return job;
  const problem = `job ${job.id} is moving the corpus to ${job.encoder}; wait for it, or cancel it`;
  throw new GistqlError("BAD_USER_INPUT", problem, "encoder");
}

export async function cancelJob({ prisma, reader }: Services, id: string): Promise<JobRow> {
  const job = await reader.job(id);
  await prisma.$transaction(async (tx) => (await lockJob(tx, job)) && endJob(tx, job, "CANCELLED"));
  return reader.job(id);
}

/** A corpus has one re-encoding at a time, so one that is under way is returned instead. */
async function startOnClusters({ queue, reader }: Services, name: string, order: Parameters<typeof createJob>[2]) {
  const { id: corpusId } = await reader.corpus(name);
  return queue.transaction(async (tx, add) => {
    const corpus = await lockCorpus(tx, corpusId);
    if (!corpus) throw notFound("corpus", name, "name");
    if (order.kind === "REENCODE") {
      const underWay = await tx.job.findFirst({ where: { corpusId, kind: "REENCODE", finishedAt: null } });
      if (underWay) return underWay;
    }
    const job = await createJob(tx, corpus, order);
    await add((await addClusterItems(tx, job)).lanes);
    return tx.job.findUniqueOrThrow({ where: { id: job.id } });
  });
}
