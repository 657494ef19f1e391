// Whether reading a corpus's parameters and looking up vectors slow down as the tables grow.
import pg from "pg";
import { readSettings } from "../../dist/engine/settings.js";
import { openDatabase } from "../../dist/store/database.js";
import { hashSentence, readVectors } from "../../dist/store/vectors.js";
import { withEngine } from "../engine.mjs";
import { quantile, report, secondsOf } from "../report.mjs";

const SIZES = [
  { clusters: 1000, vectors: 10_000 },
  { clusters: 100_000, vectors: 1_000_000 },
];
const SENTENCES = 25;
const REPEATS = 1000;

export function measure() {
  return withEngine(async (engine, url) => {
    const store = await engine.store();
    const corpus = await store.createCorpus("scale");
    const database = await openDatabase(readSettings({ DATABASE_URL: url }), console.error);
    try {
      for (const [at, size] of SIZES.entries()) {
        await fill(url, corpus.id, SIZES[at - 1] ?? { clusters: 0, vectors: 0 }, size);
        const parameters = await median(async () => store.parametersOf(await store.find.corpus("scale", "name")));
        const lookUp = await median(async () => {
          const hashes = Array.from({ length: SENTENCES }, () =>
            hashSentence(String(Math.ceil(Math.random() * size.vectors))),
          );
          const found = await readVectors(database.prisma, "scale", hashes);
          if (found.length < new Set(hashes).size) throw new Error("a vector was not found");
        });
        report(
          `${size.clusters} clusters, ${size.vectors} vectors`,
          `parameters ${parameters} ms, ${SENTENCES} vectors ${lookUp} ms`,
        );
      }
    } finally {
      await database.close();
    }
  });
}

/** The rows are written by SQL, since encoding a million sentences would take hours. */
async function fill(url, corpusId, from, to) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(`
    INSERT INTO "Encoder" (fingerprint, name, dimensions) VALUES ('scale', 'scale', 384) ON CONFLICT DO NOTHING;
    INSERT INTO "Cluster" (id, "corpusId", key, "updatedAt", "leadRatio", "firstThirdShare", "poolSimilarity")
      SELECT gen_random_uuid(), '${corpusId}', n, now(), 1e9, 4e8, 4e8 FROM generate_series(${from.clusters + 1}, ${to.clusters}) n;
    UPDATE "Corpus" SET "countedClusters" = ${to.clusters}, "leadRatio" = 1e9 * ${to.clusters},
      "firstThirdShare" = 4e8 * ${to.clusters}, "poolSimilarity" = 4e8 * ${to.clusters};
    INSERT INTO "Vector" (hash, fingerprint, floats, truncated)
      SELECT sha256(n::text::bytea), 'scale', decode(repeat(md5(n::text), 96), 'hex'), false
      FROM generate_series(${from.vectors + 1}, ${to.vectors}) n`);
  for (const statement of ["VACUUM ANALYZE", "CHECKPOINT"]) await client.query(statement);
  await client.end();
}

async function median(work) {
  const seconds = [];
  for (let repeat = 0; repeat < 2 * REPEATS; repeat++) seconds.push(await secondsOf(work));
  return (1000 * quantile(seconds.slice(REPEATS), 0.5)).toFixed(2);
}
