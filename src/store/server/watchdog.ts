import { Socket } from "node:net";
import { setTimeout } from "node:timers/promises";
import type { PoolClient } from "pg";
import { NO_ANSWER } from "../outage.ts";

/** Seconds are counted in ticks, so that a pause of this process is not held against the server. */
const TICK_MS = 1000;
/** Seconds without a byte from the server, while something waits for it. */
const SILENCE = { beforeProbing: 3, beforeGivingUp: 10 };
/** The same for one connection, while the server answers others. A transaction may be waiting for a lock. */
const CONNECTION_SILENCE = { alone: 60, inTransaction: 600 };
const GOODBYE_MS = 200;

/**
 * Ends the wait for a server that has stopped answering, by closing the sockets to it. A deadline short enough for that
 * would also end a large write, so a new connection first asks whether the server is only slow.
 */
export class Watchdog {
  readonly #sockets = new Set<Socket>();
  readonly #inUse = new Map<PoolClient, { bytes: number; silence: number }>();
  readonly #ticking = setInterval(() => this.#tick(), TICK_MS).unref();
  #connecting = 0;
  #silence = 0;
  #probeSockets?: Socket[];
  #isStopped = false;

  /** `probe` tells whether the server answers over the sockets that it opens. */
  constructor(private readonly probe: (openSocket: () => Socket) => Promise<boolean>) {}

  get #hasGivenUp(): boolean {
    return this.#silence >= SILENCE.beforeGivingUp;
  }

  /** While the server is given up on, the socket fails at once. */
  openSocket = (): Socket => {
    const socket = new Socket().on("error", () => {}).on("close", () => this.#sockets.delete(socket));
    this.#sockets.add(socket);
    // Connecting would revive a socket that was destroyed before.
    process.nextTick(() => {
      if (this.#isStopped || (this.#hasGivenUp && !this.#probeSockets?.includes(socket))) hangUp(socket);
    });
    return socket;
  };

  /** Watches a connection from the time that it is asked for, until `release`. */
  async acquire(connect: () => Promise<PoolClient>): Promise<PoolClient> {
    this.#connecting++;
    const client = await connect().finally(() => this.#connecting--);
    this.#inUse.set(client, { bytes: socketOf(client).bytesRead, silence: 0 });
    return client;
  }

  release(client: PoolClient): void {
    this.#listenTo(client);
    this.#inUse.delete(client);
  }

  /** Waits for the connections that are in use, and then leaves no socket open. */
  async stop(): Promise<void> {
    while (this.#inUse.size > 0) await setTimeout(10);
    this.#isStopped = true;
    clearInterval(this.#ticking);
    const closings = [...this.#sockets].map((socket) => new Promise((resolve) => socket.once("close", resolve)));
    await Promise.race([Promise.all(closings), setTimeout(GOODBYE_MS, undefined, { ref: false })]);
    for (const socket of this.#sockets) hangUp(socket);
  }

  #tick(): void {
    if (!this.#hasGivenUp) this.#silence = this.#inUse.size + this.#connecting > 0 ? this.#silence + 1 : 0;
    for (const [client, watch] of this.#inUse) {
      watch.silence++;
      this.#listenTo(client);
      const limit = CONNECTION_SILENCE[client.getTransactionStatus() === "I" ? "alone" : "inTransaction"];
      if (watch.silence >= limit) hangUp(socketOf(client));
    }
    if (this.#hasGivenUp) for (const socket of this.#sockets) if (!this.#probeSockets?.includes(socket)) hangUp(socket);
    if (this.#silence >= SILENCE.beforeProbing && !this.#probeSockets) this.#runProbe();
  }

  #listenTo(client: PoolClient): void {
    const watch = this.#inUse.get(client);
    const { bytesRead: bytes } = socketOf(client);
    if (!watch || bytes <= watch.bytes) return;
    Object.assign(watch, { bytes, silence: 0 });
    this.#silence = 0;
  }

  async #runProbe(): Promise<void> {
    const sockets: Socket[] = [];
    this.#probeSockets = sockets;
    const isAnswering = await this.probe(() => {
      const socket = this.openSocket().unref();
      sockets.push(socket);
      return socket;
    });
    if (isAnswering) this.#silence = 0;
    this.#probeSockets = undefined;
  }
}

function socketOf(client: PoolClient): Socket {
  return client.connection.stream as Socket;
}

function hangUp(socket: Socket): void {
  socket.destroy(Object.assign(new Error("it does not answer"), { code: NO_ANSWER }));
}
