import { type Command, Option } from "commander";
import { parsePort, parseWholeNumber } from "../arguments.ts";
import { example } from "./help.ts";

export function defineServices(program: Command): void {
  program
    .command("serve")
    .description("serve the GraphQL API at /graphql")
    .option("--host <host>", "any but this machine's own needs GISTQL_API_KEYS", "127.0.0.1")
    .option("--port <port>", "0 takes a free one", parsePort, 4000)
    .option("--no-worker", "leave jobs to `gistql worker`")
    .addHelpText("after", example("serve --port 8080"))
    .action(async (flags) => (await import("../serve.ts")).serve(flags));

  program
    .command("worker")
    .description("run jobs from the database at GISTQL_DATABASE_URL")
    .addHelpText("after", example("worker"))
    .action(async () => (await import("../worker.ts")).work());

  program
    .command("encoder")
    .description("serve the models at /v1/embeddings, for any number of servers and workers")
    .option("--host <host>", "any but this machine's own needs GISTQL_API_KEYS", "127.0.0.1")
    .option("--port <port>", "0 takes a free one", parsePort, 4001)
    .addOption(new Option("--device <device>", "(default: GISTQL_DEVICE, or auto)").choices(["auto", "cpu", "cuda"]))
    .option("--queue <requests>", "how many may wait before the rest get 429 (default: 256)", parseWholeNumber)
    .addHelpText("after", example("encoder --device cpu"))
    .action(async (flags) => (await import("../encoder.ts")).serveEncoder(flags));
}
