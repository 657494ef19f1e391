import { expect, it } from "vitest";
import { deployment } from "../support/deployment.ts";
import { asDocuments, pumps } from "../support/examples.ts";
import { eventually, reports } from "../support/jobs.ts";
import { modelProcessesOf } from "../support/processes.ts";
import { tinyModel } from "../support/tiny-models.ts";
import { createTiny } from "./support/ledger.ts";
import { TINY } from "./support/tiny-service.ts";

/** Keeps a model's process for a second where it has no signal handlers yet. */
const SLOW_START = "--import=data:text/javascript,if(process.send)await(new(Promise)(go=>setTimeout(go,1000)))";

it("finishes requests that are encoding, or starting a model, when its whole process group is told to stop", async () => {
  const { serve } = await deployment({ GISTQL_MODELS: tinyModel("bert"), NODE_OPTIONS: SLOW_START });
  const server = await serve();
  await Promise.all([server.createEnglish("news"), createTiny(server, "tiny")]);
  const [english] = modelProcessesOf(server.pid);
  process.kill(english, "SIGSTOP");

  const replies = Promise.all([
    server.summarize({ documents: asDocuments(pumps(50)) }, "usage { encoded }"),
    server.add("news", reports(2), "corpus { pendingClusters parameters { clusters } }"),
  ]);
  await eventually(async () => expect(await server.corpus("news", "pendingClusters")).toEqual({ pendingClusters: 2 }));
  const starting = server.summarize(
    { documents: asDocuments(pumps(5)), options: { encoder: TINY } },
    "usage { encoded }",
  );
  await eventually(() => expect(modelProcessesOf(server.pid)).toHaveLength(2));
  const exit = server.endGroup("SIGTERM");
  const isRefusing = () => server.send("{ __typename }").then(({ data }) => !data, Boolean);
  await eventually(async () => expect(await isRefusing()).toBe(true));
  process.kill(english, "SIGCONT");

  expect(await starting).toEqual({ usage: { encoded: 5 } });
  expect(await replies).toEqual([
    { usage: { encoded: 50 } },
    { corpus: { pendingClusters: 0, parameters: { clusters: 2 } } },
  ]);
  expect(await exit).toEqual([0, null]);
  expect(() => process.kill(-server.pid, 0)).toThrow("ESRCH");
});
