import { expect, it } from "vitest";
import { deployment } from "../support/deployment.ts";
import { POSTGRES } from "../support/settings.ts";
import { createLedger, createTiny } from "./support/ledger.ts";
import { tinyService } from "./support/tiny-service.ts";

it("keeps one cluster consistent under six writers, through two servers where there can be two", async () => {
  const { serve } = await deployment((await tinyService()).env);
  const servers = await Promise.all(POSTGRES ? [serve(), serve()] : [serve()]);
  await Promise.all(servers.map((server) => createTiny(server, "news")));
  const ledger = createLedger("news", { writers: 6, clusters: 1 });
  const errors = await ledger.write(servers, () => ledger.tally.acknowledged < 60);
  expect(errors.filter(Boolean)).toEqual([]);
  for (const server of servers) {
    await ledger.expectNothingLost(server);
    expect(await server.corpus("news", "revision pendingClusters")).toEqual({
      revision: ledger.tally.acknowledged,
      pendingClusters: 0,
    });
  }
  await ledger.expectRecount(servers[0]);
});

it.runIf(POSTGRES)("keeps one whole version of a document that two servers write at once", async () => {
  const { serve } = await deployment((await tinyService()).env);
  const servers = await Promise.all([serve(), serve()]);
  await createTiny(servers[0], "news");
  const versions = Array.from({ length: 12 }, (_, at) => ({
    key: "same",
    cluster: `c${at}`,
    text: `Pump ${at} failed.`,
  }));
  const replies = await Promise.all(versions.map((version, at) => servers[at % 2].add("news", [version])));
  expect(new Set(replies.map(({ documents }) => documents[0].id)).size).toBe(1);
  const { documents, ...rest } = await servers[0].corpus(
    "news",
    "pendingClusters clusters { totalCount } documents { nodes { key text cluster { key } } }",
  );
  expect(rest).toEqual({ pendingClusters: 0, clusters: { totalCount: 1 } });
  expect(versions).toContainEqual({ ...documents.nodes[0], cluster: documents.nodes[0].cluster.key });
});
