import { sentenceIn } from "../engine/corpus/reader.ts";
import type { Engine as Inner } from "../engine/engine.ts";
import type * as inner from "../engine/index.ts";
import { citationOf, plainParameters, plainSentence, snapshot } from "../engine/snapshot.ts";
import { everyNode } from "./every-node.ts";
import { timeOf } from "./inputs.ts";
import { checkDetails, untilAborted } from "./summarize.ts";
import type { Corpus, StoredSummary } from "./types/corpora.ts";
import type { Clusters, Corpora } from "./types/engine.ts";

export function corporaOver({ store: open }: Inner): Corpora {
  return {
    async create(name, { encoder } = {}) {
      const engine = await open();
      return plainCorpus(engine, await engine.createCorpus(name, encoder));
    },
    async get(name) {
      const engine = await open();
      return plainCorpus(engine, await engine.find.corpus(name));
    },
    async *list() {
      const engine = await open();
      yield* everyNode(engine.list.corpora, (corpus) => plainCorpus(engine, corpus));
    },
    async *summaries(name) {
      const engine = await open();
      const corpus = await engine.find.corpus(name);
      yield* everyNode(
        (page) => engine.list.summariesOfCorpus(corpus, page),
        (summary) => plainStoredSummary(engine, summary),
      );
    },
    delete: async (name) => (await open()).deleteCorpus(name),
  };
}

export function clustersOver(engine: Inner): Clusters {
  const open = engine.store;
  return {
    async *list(name, filter = {}) {
      const updatedSince = timeOf(filter.updatedSince, "updatedSince");
      const { find, list } = await open();
      const corpus = await find.corpus(name, "corpus");
      yield* everyNode(
        (page) => list.clustersOfCorpus(corpus, { ...page, updatedSince }),
        ({ key, updatedAt }) => ({ key, updatedAt }),
      );
    },
    async summarize({ corpus, key, options }, unchecked) {
      const details = checkDetails(unchecked);
      return untilAborted(details.signal, async (caller) => {
        const { find } = await open();
        await engine.catchUp();
        const cluster = await find.clusterByKey(await find.corpus(corpus, "corpus"), key);
        return snapshot(await engine.summarizeCluster(cluster, options, caller), details);
      });
    },
  };
}

async function plainCorpus({ list, parametersOf }: inner.Store, corpus: inner.Corpus): Promise<Corpus> {
  const { name, encoder, revision, pendingClusters } = corpus;
  const [documentCount, clusterCount] = await Promise.all([
    list.documentsOfCorpus(corpus).totalCount(),
    list.clustersOfCorpus(corpus).totalCount(),
  ]);
  const parameters = plainParameters(parametersOf(corpus));
  return { name, encoder, revision, documentCount, clusterCount, pendingClusters, parameters };
}

async function plainStoredSummary({ find }: inner.Store, summary: inner.StoredSummary): Promise<StoredSummary> {
  const { key, stale, text, method, encoder = null, notes, createdAt } = summary;
  const sentences = summary.sentences.map(async (pick) => {
    const document = await find.documentById(pick.documentId);
    const sentence = sentenceIn(document, pick);
    return {
      text: pick.text,
      document: document ? citationOf(document) : null,
      sentence: sentence ? plainSentence(sentence) : null,
    };
  });
  return { key, stale, text, method, encoder, sentences: await Promise.all(sentences), notes, createdAt };
}
