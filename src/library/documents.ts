import { Sentence } from "../engine/document.ts";
import type { Engine } from "../engine/index.ts";
import { check } from "../engine/input.ts";
import type { LazyEngine } from "../engine/lazy-engine.ts";
import { everyNode } from "./every-node.ts";
import { documentsFrom, timeOf } from "./inputs.ts";
import { offsetsSchema, plainSentence, storedDocument } from "./plain-documents.ts";
import type { DocumentName } from "./types/documents.ts";
import type { Documents } from "./types/engine.ts";

export function documentsOver({ open }: LazyEngine): Documents {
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
          return embedding ? { ...plain, embedding: Array.from(await engine.embed(sentence, encoder)) } : plain;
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

async function findDocument({ find }: Engine, name: DocumentName) {
  return "id" in name ? find.document(name.id) : find.documentByKey(await find.corpus(name.corpus, "corpus"), name.key);
}
