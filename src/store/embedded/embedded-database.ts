import type { Server } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { PoolConfig } from "pg";
import { ensureDataFolder } from "./data-folder.ts";
import { claimOwnership } from "./ownership.ts";
import { PostgresThread } from "./postgres-thread.ts";
import { isListening, ServedElsewhere, type Sockets, socketsIn } from "./sockets.ts";

const RETRY_MS = 200;

/** PGlite behind a socket, so that the rest of the store treats it as any Postgres. */
export class EmbeddedDatabase {
  readonly poolConfig: PoolConfig;
  /** Absent unless this process owns the database. */
  thread?: PostgresThread;
  readonly #sockets: Sockets;
  #claim?: Server;
  #launching?: Promise<void>;
  #isStopped = false;

  constructor(
    private readonly dataDir: string,
    private readonly onNotice: (text: string) => void,
  ) {
    this.#sockets = socketsIn(dataDir);
    // PGlite has one session. Several connections would get each other's rows.
    this.poolConfig = {
      host: dirname(this.#sockets.postgres),
      port: 5432,
      user: "postgres",
      ssl: false,
      max: 1,
      idleTimeoutMillis: 0,
    };
  }

  /** Does nothing if another process owns the database. Returns while the thread is still starting. */
  tryLaunch(): Promise<void> {
    this.#launching = (async () => {
      this.#claim ??= await claimOwnership(this.#sockets);
      if (!this.#claim) return;
      const folder = join(this.dataDir, "postgres");
      await ensureDataFolder(folder);
      this.thread = new PostgresThread({ folder, socket: this.#sockets.postgres }, this.onNotice);
    })();
    return this.#launching;
  }

  /** Waits until it runs in this process. An owner that is a server would never finish, and so is not waited for. */
  async start(): Promise<void> {
    for (let attempt = 0; !this.thread; attempt++) {
      if (await isListening(this.#sockets.api)) throw new ServedElsewhere();
      if (attempt === 1) this.onNotice("Waiting for another gistql process to finish with the database…");
      if (attempt > 0) await setTimeout(RETRY_MS);
      if (this.#isStopped) throw new Error("it was closed while another process had it");
      await this.tryLaunch();
    }
    await this.thread.started;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#launching?.catch(() => {});
    await this.thread?.stop();
    await this.#claim?.[Symbol.asyncDispose]();
  }
}
