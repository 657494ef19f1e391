import type { Engine } from "../engine/index.ts";
import { type Access, checkExposure } from "../http/access.ts";
import { Listener } from "../http/listener.ts";
import { answerReady, type Downloads, databaseCheck, encoderCheck } from "../http/readiness.ts";
import { messageOf } from "../lib/errors.ts";
import { type Log, SILENT } from "../lib/log.ts";
import { answerGraphql, createApollo } from "./apollo.ts";
import { createApp } from "./app.ts";
import { libraryCalls } from "./library-calls.ts";
import { metered } from "./limits/cost.ts";
import { InFlight, LIMITS, type Limits } from "./limits/limits.ts";
import { answerMcp } from "./mcp.ts";
import { createMetrics } from "./metrics.ts";
import { createSchema } from "./schema.ts";

export interface ServerOptions extends Access {
  host: string;
  port: number;
  log?: Log;
  downloads?: Downloads;
  limits?: Limits;
}

export interface RunningServer {
  url: string;
  /** Lets the requests in flight finish. */
  stop(): Promise<void>;
}

export async function startServer(engine: Engine, options: ServerOptions): Promise<RunningServer> {
  const { host, port, log = SILENT, downloads, limits = LIMITS } = options;
  checkExposure(host, options);
  const store = await engine.store();
  const apollo = createApollo(metered(createSchema()), limits);
  await apollo.start();
  const network = new Listener();
  const inFlight = new InFlight();
  const metrics = createMetrics(inFlight.load, store.queue);
  const commands = libraryCalls(engine, log, metrics.countRequest);
  const checks = { database: databaseCheck(store.ping), encoder: encoderCheck(engine.loadDefaultModel) };
  const parts = {
    graphql: answerGraphql({ apollo, engine, store, limits, inFlight, log }),
    mcp: answerMcp(engine, limits, inFlight, log),
    ready: answerReady(checks, network, downloads),
    metrics,
    log,
  };
  const stop = async () => {
    await Promise.all([network.stop(), commands.stop()]);
    await apollo.stop();
    metrics.close();
  };
  try {
    await network.listen(createApp(parts, network, options), { host, port });
    if (store.commandSocket) await commands.listen(store.commandSocket);
  } catch (error) {
    await stop();
    throw new Error(`Cannot start the server: ${messageOf(error)}`);
  }
  return { url: `${network.urlAt(host)}/graphql`, stop };
}
