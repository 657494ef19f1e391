import { checkExposure, type Keys } from "../../http/access.ts";
import { Listener } from "../../http/listener.ts";
import { answerReady, type Downloads, encoderCheck } from "../../http/readiness.ts";
import { GistqlError, messageOf } from "../../lib/errors.ts";
import { type Log, SILENT } from "../../lib/log.ts";
import type { LocalEncoder } from "../local/local-encoder.ts";
import { createMetrics } from "./metrics.ts";
import { BatchQueue, type Load, PacedBackend } from "./queue.ts";
import { createTransport, type TransportParts } from "./transport.ts";

export interface ServiceOptions extends Keys {
  host: string;
  port: number;
  /** The service is ready once this one has loaded. */
  defaultModel: string;
  /** The most requests that may be unanswered at once. */
  queue?: number;
  log?: Log;
  downloads?: Downloads;
}

export interface RunningService {
  url: string;
  /** Lets the requests in flight finish. */
  stop(): Promise<void>;
}

const QUEUE_LIMITS: Load = { requests: 256, texts: 16_384, characters: 32_000_000 };

/** Joins transport, queue and backend, and listens. The encoder stays the caller's to close. */
export async function startService(
  encoder: LocalEncoder,
  findModel: TransportParts["findModel"],
  options: ServiceOptions,
): Promise<RunningService> {
  const { host, port, queue: requests = QUEUE_LIMITS.requests, log = SILENT, downloads } = options;
  checkExposure(host, options);
  if (requests < 1) throw new GistqlError("BAD_USER_INPUT", "must be at least 1", "queue");
  const metrics = createMetrics((): Load => queue.load);
  const backend = new PacedBackend(encoder, {
    onBatch: metrics.countBatch,
    onFailure(model, message) {
      metrics.countFailure(model);
      log.error(message);
    },
  });
  const queue = new BatchQueue(backend, { ...QUEUE_LIMITS, requests });
  const listener = new Listener();
  const checks = { encoder: encoderCheck(() => encoder.load(options.defaultModel)) };
  const ready = answerReady(checks, listener, downloads);
  const app = createTransport({
    models: encoder.models,
    rerankers: encoder.rerankers,
    findModel,
    queue,
    metrics,
    keys: options,
    listener,
    ready,
    log,
  });
  await listener.listen(app, { host, port }).catch((error) => {
    throw new Error(`Cannot start the encoder: ${messageOf(error)}`);
  });
  return { url: listener.urlAt(host), stop: () => listener.stop() };
}
