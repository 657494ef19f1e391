import { Sentence } from "../engine/document.ts";
import type { Engine as Inner } from "../engine/engine.ts";
import type { Document, Store } from "../engine/index.ts";
import { check } from "../engine/input.ts";
import { plainDocument, plainSentence } from "../engine/snapshot.ts";
import { everyNode } from "./every-node.ts";
import { documentsFrom, offsetsSchema, timeOf } from "./inputs.ts";
import type { DocumentName, StoredDocument } from "./types/documents.ts";
import type { Documents } from "./types/engine.ts";

export function documentsOver({ store: open, embed }: Inner): Documents {
  return {
    async add(corpus, inputs) {
      const engine = await open();
      const { documents } = await engine.addDocuments(corpus, documentsFrom(inputs));
      return Promise.all(documents.map((document) => storedDocument(engine, document)));
    },
    async get(name) {
      const engine = await open();
      return storedDocument(engine, await findDocument(engine, name));
    },
    async *list(name, filter = {}) {
      const engine = await open();
      const corpus = await engine.find.corpus(name, "corpus");
      const cluster = filter.cluster === undefined ? undefined : await engine.find.clusterByKey(corpus, filter.cluster);
      yield* everyNode(
        (page) =>
          cluster ? engine.list.documentsOfCluster(cluster, page) : engine.list.documentsOfCorpus(corpus, page),
        (document) => storedDocument(engine, document),
      );
    },
    async sentences(name, { offsets, embedding } = {}) {
      const unit = check(offsetsSchema.optional(), offsets, "details.offsets");
      const engine = await open();
      const document = await findDocument(engine, name);
      const encoder = typeof embedding === "object" ? embedding.encoder : undefined;
      return Promise.all(
        document.spans.map(async (_, index) => {
          const sentence = new Sentence(document, index);
          const plain = plainSentence(sentence, unit);
          return embedding ? { ...plain, embedding: Array.from(await embed(sentence, encoder)) } : plain;
        }),
      );
    },
    async delete(corpus, choice) {
      const dated =
        "publishedBefore" in choice
          ? { ...choice, publishedBefore: timeOf(choice.publishedBefore, "publishedBefore") }
          : choice;
      return (await open()).deleteDocuments(corpus, dated);
    },
  };
}

async function findDocument({ find }: Store, name: DocumentName) {
  return "id" in name ? find.document(name.id) : find.documentByKey(await find.corpus(name.corpus, "corpus"), name.key);
}

async function storedDocument({ find }: Store, document: Document): Promise<StoredDocument> {
  const { corpusId, clusterId } = document as Required<Document>;
  const [corpus, cluster] = await Promise.all([find.corpusById(corpusId), find.clusterById(clusterId)]);
  return { corpus: corpus?.name ?? null, cluster: cluster?.key ?? null, ...plainDocument(document) } as StoredDocument;
}
