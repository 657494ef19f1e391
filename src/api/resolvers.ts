import { GraphQLError, GraphQLScalarType } from "graphql";
import { sentenceIn } from "../engine/corpus/reader.ts";
import { type Engine, type Page, Sentence } from "../engine/index.ts";
import { instantSchema, isId, notFound } from "../engine/input.ts";
import { pageOfSentences } from "../engine/pages.ts";
import type { Resolvers } from "./generated/resolvers.ts";

export const scalars: Resolvers = {
  DateTime: new GraphQLScalarType({
    name: "DateTime",
    serialize: (value) => (value as Date).toISOString(),
    parseValue(value) {
      const parsed = instantSchema.safeParse(value);
      if (parsed.success) return new Date(parsed.data);
      throw new GraphQLError(parsed.error.issues[0].message, {
        extensions: { code: "BAD_USER_INPUT" },
      });
    },
  }),
  JSON: new GraphQLScalarType({ name: "JSON" }),
};

/**
 * A node's id is its row's, after a prefix that names its type: a stored summary shares its cluster's row id. A job has
 * none, so that Query.job and Query.node take the same id.
 */
const NODES = {
  Corpus: { prefix: "corpus_", find: "corpusById" },
  Cluster: { prefix: "cluster_", find: "clusterById" },
  StoredSummary: { prefix: "summary_", find: "summaryOfCluster" },
  Job: { prefix: "", find: "jobById" },
} as const;

async function findNode(engine: Engine, id: string) {
  for (const [__typename, { prefix, find }] of Object.entries(NODES)) {
    const rowId = id.slice(prefix.length);
    const row = id.startsWith(prefix) && isId(rowId) && (await engine.find[find](rowId));
    if (row) return { ...row, __typename };
  }
  throw notFound("corpus, cluster, job or stored summary", id, "id");
}

export const operations: Resolvers = {
  Query: {
    summarize: (_, { input }, { engine }) => engine.summarize(input),
    document: (_, { id }, { engine }) => engine.find.document(id),
    corpus: (_, { name }, { engine }) => engine.find.corpus(name),
    corpora: (_, page, { engine }) => engine.list.corpora(page),
    encoders: (_, __, { engine }) => [...engine.encoders],
    reviewModel: (_, __, { engine }) => engine.reviewer?.model.name,
    job: (_, { id }, { engine }) => engine.find.job(id),
    node: (_, { id }, { engine }) => findNode(engine, id),
    fetch__Document: (_, { id }, { engine }) => engine.find.document(id),
  },
  Mutation: {
    corpusCreate: (_, { name, encoder }, { engine }) => engine.createCorpus(name, encoder),
    corpusDelete: async (_, { name }, { engine }) => ({ deleted: await engine.deleteCorpus(name) }),
    documentsAdd: (_, { corpus, documents }, { engine }) => engine.addDocuments(corpus, documents),
    documentsDelete: async (_, { corpus, ...choice }, { engine }) => ({
      deleted: await engine.deleteDocuments(corpus, choice),
    }),
    documentsImport: (_, { corpus, documents }, { engine }) => engine.startImport(corpus, documents),
    corpusSummarize: (_, { name, options }, { engine }) => engine.startSummarizing(name, options),
    corpusReencode: (_, { name, encoder }, { engine }) => engine.startReencoding(name, encoder),
    jobCancel: (_, { id }, { engine }) => engine.cancelJob(id),
    cacheClear: async (_, __, { engine }) => ({ deleted: await engine.clearCache() }),
  },
};

export const documents: Resolvers = {
  Corpus: {
    id: ({ id }) => NODES.Corpus.prefix + id,
    encoder: (corpus, _, { engine }) => engine.encoderOf(corpus),
    parameters: (corpus, _, { engine }) => engine.parametersOf(corpus),
    document: (corpus, { key }, { engine }) => engine.find.documentByKey(corpus, key),
    documents: (corpus, page, { engine }) => engine.list.documentsOfCorpus(corpus, page),
    cluster: (corpus, { key }, { engine }) => engine.find.clusterByKey(corpus, key),
    clusters: (corpus, page, { engine }) => engine.list.clustersOfCorpus(corpus, page),
    summaries: (corpus, page, { engine }) => engine.list.summariesOfCorpus(corpus, page),
    jobs: (corpus, { first }, { engine }) => engine.list.jobsOfCorpus(corpus, first),
  },
  Cluster: {
    id: ({ id }) => NODES.Cluster.prefix + id,
    documents: (cluster, page, { engine }) => engine.list.documentsOfCluster(cluster, page),
    summary: (cluster, { options }, { engine }) => engine.summarizeCluster(cluster, options),
    storedSummary: ({ id }, _, { engine }) => engine.find.summaryOfCluster(id),
  },
  Document: {
    cluster: ({ clusterId }, _, { engine }) => (clusterId ? engine.find.clusterById(clusterId) : null),
    corpus: ({ corpusId }, _, { engine }) => (corpusId ? engine.find.corpusById(corpusId) : null),
    sentences: (document, page) =>
      pageOfSentences(document.spans.length, page, (indices) => indices.map((index) => new Sentence(document, index))),
    summary: (document, { options }, { engine }) => engine.summarizeDocument(document, options),
  },
  Sentence: {
    start: (sentence, { unit }) => sentence.span(unit ?? undefined).start,
    end: (sentence, { unit }) => sentence.span(unit ?? undefined).end,
    embedding: async (sentence, { encoder }, { engine }) =>
      Array.from(await engine.embed(sentence, encoder ?? undefined)),
  },
};

export const jobs: Resolvers = {
  Job: {
    corpus: ({ corpusId }, _, { engine }) => engine.find.corpusById(corpusId),
    failures: (job, { first }, { engine }) => engine.list.failuresOfJob(job, first),
  },
  StoredSummary: {
    id: ({ clusterId }) => NODES.StoredSummary.prefix + clusterId,
    cluster: ({ clusterId }, _, { engine }) => engine.find.clusterById(clusterId),
  },
  StoredSentence: {
    document: ({ documentId }, _, { engine }) => engine.find.documentById(documentId),
    sentence: async (pick, _, { engine }) => sentenceIn(await engine.find.documentById(pick.documentId), pick),
  },
};

const connection = {
  nodes: async <Node>(page: Page<Node>) => (await page.contents()).nodes,
  async edges<Node>(page: Page<Node>) {
    const { nodes, cursorAt } = await page.contents();
    // A long page's cursors are written as its edges are let out, and only if they are selected.
    return nodes.map((node, at) => ({
      node,
      get cursor() {
        return cursorAt(at);
      },
    }));
  },
  pageInfo: (page: Page<unknown>) => page.contents(),
  totalCount: (page: Page<unknown>) => page.totalCount(),
};

export const connections: Resolvers = {
  CorpusConnection: connection,
  ClusterConnection: connection,
  DocumentConnection: connection,
  SentenceConnection: connection,
  ScoredSentenceConnection: connection,
  StoredSummaryConnection: connection,
};
