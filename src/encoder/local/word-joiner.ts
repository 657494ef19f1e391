import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { packageFile } from "../../lib/package-file.ts";
import { Semaphore } from "../../lib/semaphore.ts";

/** Another release may find other words, so this one is required, and is part of PhoBERT's fingerprint. */
export const UNDERTHESEA_VERSION = "9.5.0";
/** Far more than the model reads. */
const MAX_TEXT_LENGTH = 10_000;

type Reply = { texts: string[] } | { error: string };

/** Joins the syllables of Vietnamese words with underscores, in a Python process that starts when it is needed. */
export class WordJoiner {
  readonly #python: string;
  readonly #turns = new Semaphore(1);
  #helper?: ReturnType<typeof startHelper>;
  #isStopped = false;

  constructor(python: string) {
    this.#python = python;
  }

  join(texts: string[]): Promise<string[]> {
    return this.#turns.run(() => this.#send(texts));
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#helper?.stop();
  }

  async #send(texts: string[]): Promise<string[]> {
    if (this.#isStopped) throw new Error("it was closed");
    this.#helper ??= startHelper(this.#python);
    const reply = await this.#helper.ask(texts.map((text) => text.slice(0, MAX_TEXT_LENGTH).toWellFormed()));
    if ("texts" in reply) return reply.texts;
    await this.#helper.stop();
    this.#helper = undefined;
    throw new Error(
      `it needs underthesea to join Vietnamese words, but ${this.#python} ${reply.error}. ` +
        `Run \`pip install underthesea==${UNDERTHESEA_VERSION}\`, and set GISTQL_PYTHON to the Python that has it`,
    );
  }
}

function startHelper(python: string) {
  // A traceback could quote a user's text, so standard error is dropped.
  const child = spawn(python, [packageFile("helpers/join_words.py"), UNDERTHESEA_VERSION], {
    stdio: ["pipe", "pipe", "ignore"],
  });
  const ended = new Promise<Reply>((resolve) => {
    child.on("error", (error) => resolve({ error: `could not be run (${error.message})` }));
    child.on("close", (code, signal) => resolve({ error: `ended with ${signal ?? `code ${code}`}` }));
  });
  // A write fails only when the process has ended, which is reported instead.
  child.stdin.on("error", () => {});
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async ask(texts: string[]): Promise<Reply> {
      if (!child.pid) return ended;
      child.stdin.write(`${JSON.stringify(texts)}\n`);
      const { done, value } = await lines.next();
      return done ? ended : JSON.parse(value);
    },
    async stop(): Promise<void> {
      if (child.pid) child.kill("SIGKILL");
      await ended;
    },
  };
}
