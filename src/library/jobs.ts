import { setTimeout } from "node:timers/promises";
import type { Engine as Inner } from "../engine/engine.ts";
import type { Job as JobRow, Store } from "../engine/index.ts";
import { MAX_DOCUMENTS } from "../engine/input.ts";
import { documentsFrom } from "./inputs.ts";
import type { Job } from "./types/corpora.ts";
import type { Jobs } from "./types/engine.ts";
import type { Workers } from "./workers.ts";

const POLL_MS = 100;

export function jobsOver({ store: open }: Inner, workers: Workers): Jobs {
  async function jobFrom(act: (engine: Store) => Promise<JobRow>): Promise<Job> {
    const engine = await open();
    return plainJob(engine, await act(engine));
  }
  const get = (id: string) => jobFrom(({ find }) => find.job(id));

  return {
    import: (corpus, documents) => jobFrom((engine) => engine.startImport(corpus, documentsFrom(documents))),
    summarize: (corpus, options) => jobFrom((engine) => engine.startSummarizing(corpus, options)),
    reencode: (corpus, encoder) => jobFrom((engine) => engine.startReencoding(corpus, encoder)),
    get,
    cancel: (id) => jobFrom((engine) => engine.cancelJob(id)),
    async list(corpus, { first } = {}) {
      const engine = await open();
      const jobs = await engine.list.jobsOfCorpus(await engine.find.corpus(corpus, "corpus"), first);
      return Promise.all(jobs.map((job) => plainJob(engine, job)));
    },
    async finish(id, { signal, onProgress } = {}) {
      let job = await get(id);
      if (job.finishedAt) return job;
      const stopWorker = workers.start(await open());
      try {
        while (!job.finishedAt) {
          await setTimeout(POLL_MS, undefined, { signal });
          const before = job;
          job = await get(id);
          if (progressOf(job) !== progressOf(before)) onProgress?.(job);
        }
        return job;
      } finally {
        await stopWorker();
      }
    },
    work: async ({ signal } = {}) => workers.run(await open(), signal),
  };
}

const progressOf = ({ state, done, total, waitingFor }: Job) => [state, done, total, waitingFor].join();

async function plainJob({ find, list }: Store, job: JobRow): Promise<Job> {
  const { id, kind, state, done, total, failed, waitingFor, createdAt, finishedAt } = job;
  const corpus = (await find.corpusById(job.corpusId))?.name ?? null;
  const rows = failed > 0 ? await list.failuresOfJob(job, MAX_DOCUMENTS) : [];
  const failures = rows.map(({ key, message }) => ({ key, message }));
  return { id, kind, corpus, state, done, total, failed, failures, waitingFor, createdAt, finishedAt };
}
