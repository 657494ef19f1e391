import type { Socket } from "node:net";
import pg from "pg";
import { type Route, routesOf } from "./url.ts";
import { Watchdog } from "./watchdog.ts";

/** For a free connection, or a new one. */
const WAIT_MS = 30_000;

type Callback = Parameters<pg.Pool["connect"]>[0];

/** Connections to a Postgres server, by the first of its URL's routes that works. None waits for ever. */
export class ServerPool extends pg.Pool {
  readonly #url: string;
  readonly #chosen: { route?: Route };
  readonly #watchdog = new Watchdog((openSocket) =>
    firstWorking(routesOf(this.#url), openSocket).then(
      () => true,
      (error) => error instanceof pg.DatabaseError,
    ),
  );
  #choosing?: Promise<void>;

  constructor(url: string) {
    const chosen: { route?: Route } = {};
    class Client extends RoutedClient {
      constructor() {
        super(chosen.route as Route);
      }
    }
    super({ Client, connectionTimeoutMillis: WAIT_MS });
    this.#url = url;
    this.#chosen = chosen;
    this.on("release", (_, client) => this.#watchdog.release(client));
    this.on("connect", (client) => client.on("error", () => this.#forgetRoute()));
  }

  override connect(): Promise<pg.PoolClient>;
  override connect(callback: Callback): void;
  override connect(callback?: Callback): Promise<pg.PoolClient> | undefined {
    const connecting = this.#watchdog.acquire(async () => {
      try {
        this.#choosing ??= this.#chooseRoute();
        await this.#choosing;
        return await super.connect();
      } catch (error) {
        this.#forgetRoute();
        throw error;
      }
    });
    if (!callback) return connecting;
    connecting.then(
      (client) => callback(undefined, client, client.release),
      (error) => callback(error, undefined, () => {}),
    );
    return undefined;
  }

  override async end(): Promise<void> {
    await Promise.all([super.end(), this.#watchdog.stop()]);
  }

  async #chooseRoute(): Promise<void> {
    const hosts = routesOf(this.#url);
    const { openSocket } = this.#watchdog;
    const route = hosts.flat().length === 1 ? hosts[0][0] : await firstWorking(hosts, openSocket);
    this.#chosen.route = { ...route, stream: openSocket };
  }

  /** Another host may have taken over, or the certificates may have been renewed. */
  #forgetRoute(): void {
    this.#choosing = undefined;
  }
}

/** Throws the last failure. Of several hosts, one that cannot be written to is passed over. */
async function firstWorking(hosts: Route[][], stream: () => Socket): Promise<Route> {
  let failure: unknown;
  for (const routes of hosts) {
    for (const route of routes) {
      try {
        if ((await isWritable({ ...route, stream })) || hosts.length === 1) return route;
        failure = Object.assign(new pg.DatabaseError("it is read-only", 0, "error"), { code: "25006" });
        break;
      } catch (error) {
        failure = error;
        if (!dependsOnTls(error as NodeJS.ErrnoException)) break;
      }
    }
  }
  throw failure;
}

async function isWritable(route: Route): Promise<boolean> {
  const client = new RoutedClient({ ...route, query_timeout: WAIT_MS }).on("error", () => {});
  try {
    await client.connect();
    return (await client.query("SHOW transaction_read_only")).rows[0].transaction_read_only === "off";
  } finally {
    client.end();
  }
}

/** Any other failure must not lead to a connection without TLS. 28000 is a refusal by pg_hba.conf. */
function dependsOnTls({ code, message }: NodeJS.ErrnoException): boolean {
  return code === "28000" || /SSL|TLS|certificate/.test(message);
}

class RoutedClient extends pg.Client {
  constructor(route: Route) {
    // Without keep-alive, a host that has lost power would keep its idle connections.
    super({ ...route, keepAlive: true, keepAliveInitialDelayMillis: 10_000 });
    if (route.requiresChannelBinding) requireChannelBinding(this.connection);
  }
}

/** pg binds only where the server offers it. These listeners come before its own, so no password goes elsewhere. */
function requireChannelBinding(connection: pg.Connection): void {
  const refuse = () => connection.stream.destroy(new Error("channel_binding=require, but the server offers none"));
  connection
    .on("authenticationCleartextPassword", refuse)
    .on("authenticationMD5Password", refuse)
    .on("authenticationSASL", ({ mechanisms }) => mechanisms.includes("SCRAM-SHA-256-PLUS") || refuse())
    .on("authenticationOk", refuse)
    .on("authenticationSASLFinal", () => connection.off("authenticationOk", refuse));
}
