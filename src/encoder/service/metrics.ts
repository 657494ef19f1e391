import { Counter, exponentialBuckets, Gauge, Histogram } from "prom-client";
import { createRegistry } from "../../http/telemetry.ts";
import type { BatchReport, Load } from "./queue.ts";

export type Metrics = ReturnType<typeof createMetrics>;

export function createMetrics(currentLoad: () => Load) {
  const { registry, metric } = createRegistry("gistql_encoder");
  const buckets = exponentialBuckets(0.005, 2, 15);

  const requestSeconds = new Histogram({
    ...metric(
      "request_seconds",
      "Requests for embeddings or reranking, by HTTP status; 499 if the client left",
      "status",
    ),
    buckets,
  });
  const batchSeconds = new Histogram({ ...metric("batch_seconds", "The time that a batch ran", "model"), buckets });
  const texts = new Counter(metric("texts_total", "Texts encoded", "model"));
  const tokens = new Counter(metric("tokens_total", "Tokens read", "model"));
  const failures = new Counter(metric("batch_failures_total", "Batches that failed", "model"));
  for (const unit of ["requests", "texts", "characters"] as const) {
    new Gauge({
      ...metric(`queue_${unit}`, `The ${unit} that were let in and are not yet answered`),
      collect() {
        this.set(currentLoad()[unit]);
      },
    });
  }

  return {
    registry,
    countRequest: (status: number, seconds: number) => requestSeconds.observe({ status }, seconds),
    countFailure: (model: string) => failures.inc({ model }),
    countBatch({ model, ...batch }: BatchReport) {
      batchSeconds.observe({ model }, batch.seconds);
      texts.inc({ model }, batch.texts);
      tokens.inc({ model }, batch.tokens);
    },
  };
}
