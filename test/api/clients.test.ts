// Relay and Apollo Client against a real server, each set up by the manual's own code.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import relayCompiler from "relay-compiler";
import Relay from "relay-runtime";
import { afterEach, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { examplesIn } from "../manual/pages.ts";
import { countStatements, useApi } from "../support/api.ts";
import { temporaryFolder } from "../support/folders.ts";
import { finish, reports, start } from "../support/jobs.ts";

const api = useApi();
const project = temporaryFolder();
const KEYS = ["Pump 0", "Pump 1", "Pump 2"];
const SENTENCES = [
  "Pump 0 failed at dawn.",
  "A crew came to look at it.",
  "The seal had split.",
  "It ran again by noon.",
];
const ids = {};

beforeAll(async () => {
  for (const name of ["news", "other", "third"]) await api.createEnglish(name);
  const added = await api.add("news", reports(3), "corpus { id } clusters { id } documents { id }");
  const job = await finish(api, await start(api, 'corpusSummarize(name: "news", options: {method: LEAD})'));
  const { summaries } = await api.corpus("news", "summaries { nodes { id } }");
  Object.assign(ids, {
    Corpus: added.corpus.id,
    Cluster: added.clusters[0].id,
    Document: added.documents[0].id,
    Job: job.id,
    StoredSummary: summaries.nodes[0].id,
  });
  mkdirSync(join(project, "node_modules"));
  for (const name of ["relay-runtime", "@apollo"])
    symlinkSync(resolve("node_modules", name), join(project, "node_modules", name));
});

let complaints;
beforeEach(() => {
  complaints = ["warn", "error"].map((level) => vi.spyOn(console, level));
});
afterEach(() => {
  const calls = complaints.flatMap((spy) => spy.mock.calls);
  vi.restoreAllMocks();
  expect(calls).toEqual([]);
});

let setUps = 0;
/** Runs the manual's block that needs this package, anew each time. */
function setUp(name) {
  const { code } = examplesIn("docs/api.md").find(({ code }) => code.startsWith(`// Needs ${name}.`));
  const file = join(project, `set-up-${setUps++}.mjs`);
  writeFileSync(file, code.replace("http://127.0.0.1:4000/graphql", api.server.url));
  return import(file);
}

describe("node", () => {
  const NODE = "query ($id: ID!) { node(id: $id) { __typename id } }";

  it.each(["Corpus", "Cluster", "Job", "StoredSummary"])("finds a %s by its id, in one read", async (__typename) => {
    const id = ids[__typename];
    const find = async () => expect(await api.data(NODE, { id })).toEqual({ node: { __typename, id } });
    expect(await countStatements(find)).toBe(1);
  });

  it("finds nothing under a document's id, a deleted corpus's, or a malformed one", async () => {
    const { corpusCreate } = await api.data('mutation { corpusCreate(name: "gone") { id } }');
    await api.data('mutation { corpusDelete(name: "gone") { deleted } }');
    for (const id of [ids.Document, corpusCreate.id, "", "corpus_7", "\0", ids.Corpus.replace("corpus", "cluster")]) {
      expect(await api.send(NODE, { id })).toMatchObject({
        data: { node: null },
        errors: [{ extensions: { code: "NOT_FOUND", field: "id" } }],
      });
    }
  });
});

it.each([
  ["{ list: corpora(ARGS) { PAGE } }", "name"],
  ['{ corpus(name: "news") { list: documents(ARGS) { PAGE } } }', "key"],
  ['{ corpus(name: "news") { list: clusters(ARGS) { PAGE } } }', "key"],
  ['{ corpus(name: "news") { list: summaries(ARGS) { PAGE } } }', "key"],
  ['{ corpus(name: "news") { document(key: "Pump 0") { list: sentences(ARGS) { PAGE } } } }', "text"],
  [
    `{ summarize(input: {documents: [{text: "${SENTENCES.join(" ")}"}], options: {method: LEAD}}) { list: candidates(ARGS) { PAGE } } }`,
    "text",
  ],
])("goes on from the cursor of any edge of %s", async (query, field) => {
  const page = `nodes { ${field} } edges { cursor node { ${field} } } pageInfo { hasPreviousPage startCursor endCursor }`;
  const listIn = (data) => data.list ?? listIn(Object.values(data)[0]);
  const read = async (after) =>
    listIn(
      await api.data(`query ($after: String) ${query.replace("ARGS", "after: $after").replace("PAGE", page)}`, {
        after,
      }),
    );
  const { nodes, edges, pageInfo } = await read();
  expect(nodes.length).toBeGreaterThan(2);
  expect(edges.map(({ node }) => node)).toEqual(nodes);
  expect(pageInfo).toEqual({ hasPreviousPage: false, startCursor: edges[0].cursor, endCursor: edges.at(-1).cursor });
  for (const [at, { cursor }] of edges.entries()) {
    expect(await read(cursor)).toMatchObject({
      edges: edges.slice(at + 1),
      pageInfo: { hasPreviousPage: true, startCursor: edges[at + 1]?.cursor ?? null },
    });
  }
});

describe("Relay", () => {
  const paged = (name, type, list, field, around = (inner) => inner) => `
    fragment app_${name} on ${type} @refetchable(queryName: "app_${name}Query")
    @argumentDefinitions(count: {type: "Int", defaultValue: 1}, cursor: {type: "String"}) {
      ${around(`${list}(first: $count, after: $cursor) @connection(key: "app_${name}_${list}") { edges { node { value: ${field} } } }`)}
    }`;
  const given = `{documents: [{text: "${SENTENCES.join(" ")}"}], options: {method: LEAD}}`;
  const DEFINITIONS = [
    paged("corpora", "Query", "corpora", "name"),
    paged("candidates", "Query", "candidates", "text", (inner) => `summarize(input: ${given}) { ${inner} }`),
    paged("documents", "Corpus", "documents", "key"),
    paged("clusters", "Corpus", "clusters", "key"),
    paged("summaries", "Corpus", "summaries", "key"),
    paged("members", "Cluster", "documents", "key"),
    paged("sentences", "Document", "sentences", "text"),
    'fragment app_job on Job @refetchable(queryName: "app_jobQuery") { value: state }',
    'fragment app_stored on StoredSummary @refetchable(queryName: "app_storedQuery") { value: key }',
    'fragment app_title on Document @refetchable(queryName: "app_titleQuery") { value: title }',
    `query appGivenQuery($input: SummarizeInput!) { summarize(input: $input) { sentences { sentence { document { id text } } } } }`,
  ];
  const artifact = (name) => createRequire(import.meta.url)(join(project, `src/__generated__/${name}.graphql.js`));

  beforeAll(() => {
    const config = JSON.parse(/^{ "src".*/m.exec(readFileSync("docs/api.md", "utf8"))[0]);
    cpSync("schema.graphql", join(project, config.schema));
    mkdirSync(join(project, "src"));
    writeFileSync(join(project, "src/app.js"), DEFINITIONS.map((one) => `graphql\`${one}\`;`).join("\n"));
    // So that `require` can load what it writes.
    writeFileSync(join(project, "relay.config.json"), JSON.stringify({ ...config, eagerEsModules: false }));
    execFileSync(relayCompiler, { cwd: project, encoding: "utf8" });
  });

  /** Runs a fragment's generated query as Relay's hooks do, and reads the fragment from the store. */
  async function refetch(environment, name, variables) {
    const fragment = artifact(`app_${name}`);
    const { refetchableRequest, fragmentRefPathInResponse } = Relay.getRefetchMetadata(fragment, name);
    const data = await Relay.fetchQuery(environment, refetchableRequest, variables).toPromise();
    const reference = Relay.getValueAtPath(data, fragmentRefPathInResponse);
    return environment.lookup(Relay.getSelector(fragment, reference)).data;
  }

  it.each([
    ["corpora", "Query", ["news", "other", "third"]],
    ["candidates", "Query", SENTENCES],
    ["documents", "Corpus", KEYS],
    ["clusters", "Corpus", KEYS.map((key) => `document:${key}`)],
    ["summaries", "Corpus", KEYS.map((key) => `document:${key}`)],
    ["members", "Cluster", [KEYS[0]]],
    ["sentences", "Document", SENTENCES],
  ])("pages through the %s of a %s", async (name, type, expected) => {
    const { environment } = await setUp("relay-runtime");
    const { connectionPathInFragmentData } = Relay.getPaginationMetadata(artifact(`app_${name}`), name);
    let list;
    let pages = 0;
    do {
      const data = await refetch(environment, name, { id: ids[type], cursor: list?.pageInfo.endCursor });
      list = Relay.getValueAtPath(data, connectionPathInFragmentData);
      expect(list.edges).toHaveLength(++pages);
    } while (list.pageInfo.hasNextPage);
    expect(list.edges.map(({ node }) => node.value)).toEqual(expected);
  });

  it("refetches a job, a stored summary, and a document that has been replaced", async () => {
    const { environment } = await setUp("relay-runtime");
    expect((await refetch(environment, "job", { id: ids.Job })).value).toBe("DONE");
    expect((await refetch(environment, "stored", { id: ids.StoredSummary })).value).toBe("document:Pump 0");
    for (const title of ["Before", "After"]) {
      const [{ id }] = (await api.add("other", [{ key: "a", title, text: "Rain fell." }])).documents;
      expect(await refetch(environment, "title", { id })).toMatchObject({ id, value: title });
      expect(environment.getStore().getSource().get(id).title).toBe(title);
    }
  });

  it("keeps documents that are not stored apart", async () => {
    const { environment } = await setUp("relay-runtime");
    const documents = [{ text: "Rain fell all day." }, { text: "The river rose at night." }];
    const input = { documents, options: { method: "LEAD" } };
    const { summarize } = await Relay.fetchQuery(environment, artifact("appGivenQuery"), { input }).toPromise();
    expect(summarize.sentences.map(({ sentence }) => sentence.document)).toMatchObject(documents);
  });
});

describe("Apollo Client", () => {
  it("keeps one entry for each stored thing, whichever fields two queries select", async () => {
    const { client } = await setUp("@apollo/client");
    const everything = (count, encoder, parameter, summary, stored, sentence) => gql`{
      corpora { ${count} edges { node { id } } }
      corpus(name: "news") {
        id encoder { ${encoder} } parameters { ${parameter} } jobs { id }
        summaries { ${count} edges { node { id ${stored} } } }
        clusters { ${count} edges { node {
          id summary(options: {method: LEAD}) { ${summary} } documents { ${count} edges { node { id } } } } } }
        documents { ${count} edges { node { id ${stored} sentences { ${count} edges { node { ${sentence} } } } } } }
      } }`;
    await client.query({ query: everything("totalCount", "name", "beta", "method", "key", "index") });
    await client.query({ query: everything("", "dimensions", "gamma", "text", "text", "text") });
    const entries = client.extract();
    for (const [type, id] of Object.entries(ids)) expect(entries).toHaveProperty([`${type}:${id}`]);
    expect(entries[`Document:${ids.Document}`]).toMatchObject({ key: "Pump 0", text: SENTENCES.join(" ") });

    const query = gql`query ($id: ID!) { node(id: $id) { ... on Node { id } ... on Corpus { revision } } }`;
    await client.query({ query, variables: { id: ids.Corpus } });
    const cached = client.readQuery({ query: gql`{ corpus(name: "news") { id revision } }` });
    expect(cached.corpus.revision).toBe(1);
  });

  it("joins the pages of fetchMore", async () => {
    const { client } = await setUp("@apollo/client");
    const query = gql`query ($after: String) { corpus(name: "news") { id
      documents(first: 2, after: $after) { edges { cursor node { id key } } pageInfo { hasNextPage endCursor } } } }`;
    const { data } = await client.query({ query });
    await client.watchQuery({ query }).fetchMore({ variables: { after: data.corpus.documents.pageInfo.endCursor } });
    const { edges, pageInfo } = client.readQuery({ query }).corpus.documents;
    expect([edges.map(({ node }) => node.key), pageInfo.hasNextPage]).toEqual([KEYS, false]);
  });

  it("keeps documents that are not stored apart, and out of its entries", async () => {
    const { client } = await setUp("@apollo/client");
    const documents = [{ text: "Rain fell all day." }, { text: "The river rose at night." }];
    const variables = { input: { documents, options: { method: "LEAD" } } };
    const queryFor = (field) =>
      gql`query ($input: SummarizeInput!) { summarize(input: $input) { ${field} sentences { sentence { document { id text } } } } }`;
    for (const query of [queryFor("text"), queryFor("method")]) {
      await client.query({ query, variables });
      const { sentences } = client.readQuery({ query, variables }).summarize;
      expect(sentences.map(({ sentence }) => sentence.document)).toMatchObject(documents);
    }
    expect(Object.keys(client.extract())).toEqual(["ROOT_QUERY"]);
  });

  it("needs no policy for a corpus, and warns only if its id is not selected", async () => {
    const [warn] = complaints;
    const warningsWith = async (id) => {
      warn.mockClear().mockImplementation(() => {});
      const client = new ApolloClient({ link: new HttpLink({ uri: api.server.url }), cache: new InMemoryCache() });
      for (const field of ["name", "revision"])
        await client.query({ query: gql`{ corpus(name: "news") { ${id} ${field} } }` });
      return warn.mock.calls.length;
    };
    expect([await warningsWith(""), await warningsWith("id")]).toEqual([1, 0]);
  });
});
