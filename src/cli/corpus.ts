import { withClient } from "./client.ts";
import { type Connection, PAGE_INFO, pageThrough } from "./page-through.ts";
import { print, printJson } from "./terminal.ts";

interface CorpusFacts {
  name: string;
  encoder: { name: string };
  revision: number;
  pendingClusters: number;
  documents: { totalCount: number };
  clusters: { totalCount: number };
  parameters: { beta: number; gamma: number; lambda: number; clusters: number };
}

const FACTS = `name encoder { name } revision pendingClusters documents { totalCount } clusters { totalCount }
  parameters { beta gamma lambda source clusters statistics { leadRatio firstThirdShare poolSimilarity } }`;

export function listCorpora({ json }: { json?: boolean }): Promise<void> {
  const query = `query ($after: String) { corpora(after: $after) { nodes { ${FACTS} } ${PAGE_INFO} } }`;
  return withClient(async (client) => {
    for await (const corpus of pageThrough(
      client,
      query,
      {},
      (data: { corpora: Connection<CorpusFacts> }) => data.corpora,
    )) {
      await (json
        ? printJson(corpus)
        : print([corpus.name, corpus.documents.totalCount, corpus.encoder.name].join("\t")));
    }
  });
}

export function showCorpus(name: string, { json }: { json?: boolean }): Promise<void> {
  return withClient(async (client) => {
    const { corpus } = await client<{ corpus: CorpusFacts }>(
      `query ($name: String!) { corpus(name: $name) { ${FACTS} } }`,
      { name },
    );
    if (json) return printJson(corpus, 2);
    const { beta, gamma, lambda, clusters } = corpus.parameters;
    const rows = {
      name: corpus.name,
      encoder: corpus.encoder.name,
      revision: corpus.revision,
      documents: corpus.documents.totalCount,
      clusters: `${corpus.clusters.totalCount} (${clusters} in the parameters, ${corpus.pendingClusters} pending)`,
      beta: `${beta.toFixed(3)}  how much an early position counts`,
      gamma: `${gamma.toFixed(3)}  how much agreement with other sentences counts`,
      lambda: `${lambda.toFixed(3)}  how much a repeat is penalized`,
    };
    await print(
      Object.entries(rows)
        .map(([label, value]) => label.padEnd(11) + value)
        .join("\n"),
    );
  });
}

export function deleteCorpus(name: string): Promise<void> {
  return withClient(async (client) => {
    const mutation = "mutation ($name: String!) { corpusDelete(name: $name) { deleted } }";
    const { deleted } = (await client<{ corpusDelete: { deleted: number } }>(mutation, { name })).corpusDelete;
    await print(`Deleted ${name} and its ${deleted} document${deleted === 1 ? "" : "s"}.`);
  });
}
