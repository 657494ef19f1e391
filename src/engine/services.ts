import type { Encoder } from "../encoder/encoder.ts";
import type { Catalog } from "../store/catalog.ts";
import type { JobQueue } from "../store/jobs/queue.ts";
import type { ReviewCache } from "../store/reviews.ts";
import type { PrismaClient } from "../store/rows.ts";
import { normalize } from "../text/normalize.ts";
import type { Caller } from "./caller.ts";
import type { Reader } from "./corpus/reader.ts";
import type { VectorCache } from "./encoding/vector-cache.ts";
import type { Reviewer } from "./reviewer.ts";
import type { TaskRunner } from "./threads/task-runner.ts";

/** What the use cases work with. */
export interface Services {
  prisma: PrismaClient;
  queue: JobQueue;
  catalog: Catalog;
  reader: Reader;
  encoder: Encoder;
  vectors: VectorCache;
  tasks: TaskRunner;
  /** Absent where no language model is configured. */
  reviewer?: Reviewer;
  reviews: ReviewCache;
  /** Empties the memory cache if any process has removed a document since the last call. */
  forgetRemoved(): Promise<void>;
  onNotice(text: string): void;
  /** Absent for work that nobody can call off. */
  caller?: Caller;
}

/** The part of them that a summary needs. It can be had before the database is open. */
export interface SummaryServices extends Pick<Services, "tasks" | "reviewer" | "reviews" | "caller"> {
  reader: Pick<Reader, "corpus" | "corpusById" | "document">;
  encoder: Pick<Encoder, "models">;
  vectors: Pick<VectorCache, "embed">;
}

/** For a summary of stored documents, whose deletion meanwhile must leave no vector behind. */
export function forStored(services: Services, query?: string | null): SummaryServices {
  // The query may not be checked yet.
  return { ...services, vectors: services.vectors.forStored(typeof query === "string" ? normalize(query) : undefined) };
}
