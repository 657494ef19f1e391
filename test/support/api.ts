import pg from "pg";
import { afterAll, beforeAll, expect, vi } from "vitest";
import { startServer } from "../../src/api/server.ts";
import { createEngine } from "../../src/engine/index.ts";
import { createLog } from "../../src/lib/log.ts";
import { freshSettings } from "./settings.ts";

const log = createLog("test", "error", process.stderr);

/** A real server on an empty database, for the length of the test file. */
export function useApi(changes = {}) {
  let settings;
  const start = async (overrides) => {
    api.engine = createEngine({ ...settings, ...overrides });
    api.store = await api.engine.store();
    api.server = await startServer(api.engine, { host: "127.0.0.1", port: 0, apiKeys: [], log });
  };
  const stop = async () => {
    await api.server.stop();
    await api.engine.close();
  };
  const api = {
    ...clientOf(() => api.server.url),
    async restart(overrides) {
      await stop();
      await start(overrides);
    },
  };
  beforeAll(async () => {
    settings = await freshSettings(changes);
    api.settings = settings;
    await start();
  });
  afterAll(stop);
  return api;
}

/** Requests to the server at the address that `urlOf` gives. */
export function clientOf(urlOf) {
  const api = {
    async send(query, variables) {
      const body = JSON.stringify({ query, variables });
      const response = await fetch(urlOf(), {
        method: "POST",
        headers: { "content-type": "application/json" },
        body,
      });
      return response.json();
    },
    async data(query, variables) {
      const { data, errors } = await api.send(query, variables);
      expect(errors).toBeUndefined();
      return data;
    },
    async summarize(input, fields = "text") {
      return (await api.data(`query ($input: SummarizeInput!) { summarize(input: $input) { ${fields} } }`, { input }))
        .summarize;
    },
    async add(corpus, documents, fields = "documents { id }") {
      const mutation = `mutation ($corpus: String!, $documents: [DocumentInput!]!) {
        documentsAdd(corpus: $corpus, documents: $documents) { ${fields} } }`;
      return (await api.data(mutation, { corpus, documents })).documentsAdd;
    },
    createEnglish: (name) =>
      api.data(`mutation { corpusCreate(name: "${name}", encoder: "all-MiniLM-L6-v2") { name } }`),
    corpus: async (name, fields) => (await api.data(`{ corpus(name: "${name}") { ${fields} } }`)).corpus,
  };
  return api;
}

/** How many SQL statements reach the database meanwhile. */
export async function countStatements(work) {
  return (await statementsDuring(work)).length;
}

export async function statementsDuring(work) {
  const spy = vi.spyOn(pg.Client.prototype, "query");
  try {
    await work();
    return spy.mock.calls.map(([statement]) => statement.text ?? statement);
  } finally {
    spy.mockRestore();
  }
}
