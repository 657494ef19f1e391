import { setTimeout } from "node:timers/promises";
import { Counter, exponentialBuckets, Gauge, Histogram } from "prom-client";
import type { Store } from "../engine/index.ts";
import { createRegistry, type RequestReport } from "../http/telemetry.ts";
import { type StageReport, stages, type VectorReport, vectorSources } from "../lib/observe.ts";
import type { Load } from "./limits/limits.ts";

export type Metrics = ReturnType<typeof createMetrics>;

/** A scrape must not hang with the database. */
const QUEUE_WAIT_MS = 2000;

/** It hears every engine in the process, until it is closed. */
export function createMetrics(load: Load, queue: Store["queue"]) {
  const { registry, metric } = createRegistry("gistql");
  const buckets = exponentialBuckets(0.001, 2, 17);

  const requestSeconds = new Histogram({
    ...metric("request_seconds", "Requests, by HTTP status; 499 if the client left", "route", "status"),
    buckets,
  });
  const errors = new Counter(metric("request_errors_total", "Replies with an error, by the first one's code", "code"));
  const stageSeconds = new Histogram({ ...metric("stage_seconds", "The time of each stage", "stage"), buckets });
  const hits = new Counter(metric("cache_hits_total", "Vectors that needed no encoding", "layer"));
  const misses = new Counter(metric("cache_misses_total", "Vectors that were encoded"));
  for (const unit of ["requests", "bytes", "cost"] as const) {
    new Gauge({
      ...metric(`in_flight_${unit}`, `The ${unit} of the work that was let in and has not ended`),
      collect() {
        this.set(load[unit]);
      },
    });
  }
  const jobs = new Gauge(metric("queue_jobs", "Jobs that have not ended"));
  const items = new Gauge(metric("queue_items", "The documents and clusters that jobs have left to do"));

  const onStage = (report: unknown) => {
    const { stage, seconds } = report as StageReport;
    stageSeconds.observe({ stage }, seconds);
  };
  const onVectors = (report: unknown) => {
    const { encoder, ...layers } = report as VectorReport;
    misses.inc(encoder);
    for (const [layer, count] of Object.entries(layers)) hits.inc({ layer }, count);
  };
  onVectors({ memory: 0, shared: 0, database: 0, encoder: 0 } satisfies VectorReport);
  stages.subscribe(onStage);
  vectorSources.subscribe(onVectors);

  return {
    contentType: registry.contentType,
    async text() {
      const unknown = { jobs: Number.NaN, items: Number.NaN };
      const overdue = setTimeout(QUEUE_WAIT_MS, unknown, { ref: false });
      const depth = await Promise.race([queue.depth().catch(() => unknown), overdue]);
      jobs.set(depth.jobs);
      items.set(depth.items);
      return registry.metrics();
    },
    countRequest({ route, status, code, seconds }: RequestReport) {
      requestSeconds.observe({ route, status }, seconds);
      if (code) errors.inc({ code });
    },
    close() {
      stages.unsubscribe(onStage);
      vectorSources.unsubscribe(onVectors);
    },
  };
}
