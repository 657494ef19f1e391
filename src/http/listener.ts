import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo, ListenOptions } from "node:net";
import type { RequestHandler } from "express";
import { GistqlError } from "../lib/errors.ts";

/** Within the 30 seconds that Kubernetes waits before it kills. */
const DRAIN_MS = 25_000;

/** An HTTP server that finishes its requests before it closes. Meanwhile it listens, to say that it is not ready. */
export class Listener {
  readonly #server = createServer();
  readonly #unanswered = new Set<ServerResponse>();
  #stopping?: Promise<void>;

  get isStopping(): boolean {
    return this.#stopping !== undefined;
  }

  /** Stands before the routes that take work. */
  readonly guard: RequestHandler = (_, response, next) => {
    if (this.isStopping) throw new GistqlError("OVERLOADED", "The server is stopping. Try again shortly.");
    this.#unanswered.add(response);
    response.on("close", () => this.#unanswered.delete(response));
    next();
  };

  async listen(app: RequestListener, where: ListenOptions): Promise<void> {
    await once(this.#server.on("request", app).listen(where), "listening");
  }

  urlAt(host: string): string {
    return `http://${host.includes(":") ? `[${host}]` : host}:${(this.#server.address() as AddressInfo).port}`;
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#drain();
    return this.#stopping;
  }

  async #drain(): Promise<void> {
    const overdue = setTimeout(() => this.#server.closeAllConnections(), DRAIN_MS);
    await Promise.all(
      [...this.#unanswered].map((response) => {
        if (!response.headersSent) response.setHeader("connection", "close");
        return new Promise((resolve) => response.on("close", resolve));
      }),
    );
    clearTimeout(overdue);
    await new Promise((resolve) => this.#server.close(resolve).closeAllConnections());
  }
}
