import { Worker } from "node:worker_threads";
import { messageOf } from "../../lib/errors.ts";
import { packageFile } from "../../lib/package-file.ts";

export interface PostgresOrder {
  folder: string;
  socket: string;
}

export type Report = "started" | { crash: string };

const RESTART_MS = 2000;

/** Runs PGlite on a thread. Once it has started, a crash is followed by another start, as in a Postgres server. */
export class PostgresThread {
  readonly started: Promise<void>;
  /** Why it is down, while it is. */
  crash?: string;
  #hasStarted = false;
  #worker?: Worker;
  #restart?: NodeJS.Timeout;

  constructor(
    private readonly order: PostgresOrder,
    private readonly onNotice: (text: string) => void,
  ) {
    this.started = new Promise((resolve, reject) => this.#run(resolve, reject));
  }

  async stop(): Promise<void> {
    clearTimeout(this.#restart);
    const worker = this.#worker;
    this.#worker = undefined;
    if (worker) await new Promise((resolve) => worker.on("exit", resolve).postMessage("stop"));
  }

  #run(onStart = () => {}, onFailure = (_: Error) => {}): void {
    const script = packageFile("dist/store/embedded/postgres-worker.js");
    this.#worker = new Worker(script, { workerData: this.order, execArgv: [] })
      .on("message", (report: Report) => {
        if (report !== "started") return this.#crashed(report.crash);
        this.crash = undefined;
        this.#hasStarted = true;
        onStart();
      })
      .on("error", (error) => this.#crashed(messageOf(error)))
      .on("exit", () => {
        if (this.#worker && this.#hasStarted) this.#restart = setTimeout(() => this.#run(), RESTART_MS);
        this.#worker = undefined;
        onFailure(new Error(this.crash));
      });
  }

  #crashed(cause: string): void {
    if (this.#hasStarted && !this.crash) this.onNotice(`The embedded database stopped: ${cause}`);
    this.crash = cause;
  }
}
