import { expect, it } from "vitest";
import { deployment } from "../support/deployment.ts";
import { metricOf } from "../support/encoder-service.ts";
import { ending, eventually, readJob, reports, start, startImport } from "../support/jobs.ts";
import { modelProcessesOf } from "../support/processes.ts";
import { POSTGRES } from "../support/settings.ts";
import { createTiny } from "./support/ledger.ts";
import { tinyService } from "./support/tiny-service.ts";

it("has a worker run jobs against the encoder service, and wait while that is down", async () => {
  const service = await tinyService();
  const { serve, work } = await deployment(service.env);
  const server = await (POSTGRES ? serve("--no-worker") : serve());
  const worker = POSTGRES ? await work() : server;
  await createTiny(server, "news");
  await service.stop();

  const job = await startImport(server, "news", reports(5));
  await eventually(async () => expect((await readJob(server, job)).waitingFor).toContain("unavailable"));
  const restarted = await service.restart();
  expect(await ending(server, job)).toMatchObject({ state: "DONE", done: 5, failed: 0, waitingFor: null });
  expect(await ending(server, await start(server, 'corpusSummarize(name: "news")'))).toMatchObject({
    done: 5,
    failed: 0,
  });
  expect(await server.corpus("news", "parameters { clusters } summaries { totalCount }")).toEqual({
    parameters: { clusters: 5 },
    summaries: { totalCount: 5 },
  });
  // Five first sentences, and the three that the reports share.
  expect(await metricOf(restarted, "texts_total")).toBeGreaterThanOrEqual(8);
  expect(modelProcessesOf(worker.pid)).toEqual([]);
});
