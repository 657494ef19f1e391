import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { draw } from "../../../src/evaluate/bootstrap.ts";
import { eventually, PARAMETERS } from "../../support/jobs.ts";
import { TINY } from "./tiny-service.ts";

const ADD = `mutation ($corpus: String!, $documents: [DocumentInput!]!) {
  documentsAdd(corpus: $corpus, documents: $documents) { documents { id } } }`;
const DELETE =
  "mutation ($corpus: String!, $keys: [String!]) { documentsDelete(corpus: $corpus, keys: $keys) { deleted } }";
const KEYS_EACH = 6;

export const createTiny = (api, name) =>
  api.data(`mutation { corpusCreate(name: "${name}", encoder: "${TINY}") { name } }`);

/**
 * Writers that add, replace and delete documents in shared clusters, and remember what was acknowledged. Each has keys
 * of its own and one write in flight, so its documents must be as they were either before that write or after it.
 */
export function createLedger(corpus, { writers: count = 3, clusters = 3 } = {}) {
  const writers = Array.from({ length: count }, (_, id) => ({ id, held: {}, writes: 0 }));
  const tally = { acknowledged: 0, cutButStored: 0, cutAndAbsent: 0 };

  function nextWrite(writer) {
    const day = ++writer.writes;
    const pick = (what, limit) => draw(`${writer.id} ${day} ${what}`, 1, limit)[0];
    const first = pick("key", KEYS_EACH);
    const keys = [first, (first + 1) % KEYS_EACH].map((number) => `${writer.id}-${number}`);
    const others = Object.fromEntries(Object.entries(writer.held).filter(([key]) => !keys.includes(key)));
    if (pick("kind", 3) === 0 && keys.every((key) => writer.held[key])) return { query: DELETE, keys, after: others };
    const documents = keys.map((key) => ({
      key,
      cluster: `cluster ${pick(key, clusters)}`,
      text: `Pump ${key} failed on day ${day}. Crew ${pick("crew", 99)} came. Seal ${pick("seal", 99)} had split. It ran by noon.`,
    }));
    return {
      query: ADD,
      documents,
      after: { ...others, ...Object.fromEntries(documents.map((one) => [one.key, one])) },
    };
  }

  async function keepWriting(writer, api, goesOn) {
    while (goesOn()) {
      const { query, after, ...variables } = nextWrite(writer);
      const { errors } = await api.send(query, { corpus, ...variables }).catch((error) => ({ errors: [error] }));
      if (errors) {
        writer.unsure = after;
        return errors[0];
      }
      writer.held = after;
      tally.acknowledged++;
    }
  }

  async function readDocuments(api) {
    const { documents } = await api.corpus(
      corpus,
      "documents(first: 100) { nodes { key text publishedAt cluster { key } } }",
    );
    return documents.nodes.map((node) => ({ ...node, cluster: node.cluster.key }));
  }

  return {
    tally,
    /** Each writer goes on through one of the servers until its first error, which is returned. */
    write: (servers, goesOn = () => true) =>
      Promise.all(writers.map((writer) => keepWriting(writer, servers[writer.id % servers.length], goesOn))),
    async afterMore(writes) {
      const goal = tally.acknowledged + writes;
      await eventually(() => expect(tally.acknowledged).toBeGreaterThanOrEqual(goal));
    },
    async expectNothingLost(api) {
      const stored = await readDocuments(api);
      for (const writer of writers) {
        const own = stored.filter(({ key }) => key.startsWith(`${writer.id}-`));
        const found = Object.fromEntries(own.map(({ key, cluster, text }) => [key, { key, cluster, text }]));
        if (isDeepStrictEqual(found, writer.unsure)) tally.cutButStored++;
        else {
          expect(found).toEqual(writer.held);
          if (writer.unsure) tally.cutAndAbsent++;
        }
        Object.assign(writer, { held: found, unsure: undefined });
      }
    },
    /** The parameters are those of a new corpus with the same documents. */
    async expectRecount(api) {
      const fields = `${PARAMETERS} pendingClusters clusters { totalCount }`;
      await createTiny(api, "recount");
      await api.add("recount", await readDocuments(api));
      const recounted = await api.corpus("recount", fields);
      expect(recounted).toMatchObject({ pendingClusters: 0, parameters: { clusters: recounted.clusters.totalCount } });
      expect(recounted.parameters.clusters).toBeGreaterThan(0);
      await eventually(async () => expect(await api.corpus(corpus, "pendingClusters")).toEqual({ pendingClusters: 0 }));
      expect(await api.corpus(corpus, fields)).toEqual(recounted);
    },
  };
}
