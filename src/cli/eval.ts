import { access, constants, mkdir, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { createEngine, type Engine, readSettings, ServedElsewhere } from "../engine/index.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import { EXPERIMENT_NAMES } from "../evaluate/experiments/index.ts";
import { isQuestionSet, type Line, readEntries, readQuestions } from "../evaluate/input.ts";
import { LLM } from "../evaluate/llm/baseline.ts";
import { type OutsideSystem, readOutsideSystem } from "../evaluate/outside-system.ts";
import type { FilePlan, Plan, Watcher } from "../evaluate/plan.ts";
import { evaluateQuestions, TRIMMERS } from "../evaluate/questions.ts";
import { htmlReport } from "../evaluate/report/html.ts";
import { questionReport, textReport } from "../evaluate/report/text.ts";
import { type Contender, PROTOCOL_NAMES } from "../evaluate/trial.ts";
import { memoize, unique } from "../lib/collections.ts";
import { GistqlError, messageOf } from "../lib/errors.ts";
import { METHOD_NAMES } from "../summarize/methods.ts";
import { nameOfFile, readJsonLines } from "./files.ts";
import { createProgressBar, notify, print, terminalObservers } from "./terminal.ts";

interface EvalFlags extends PlanFlags {
  json?: string;
  html?: string;
}

type ReadLines = (path: string) => Promise<Line[]>;

export async function evaluateFiles(paths: string[], flags: EvalFlags): Promise<void> {
  // Standard input can be read only once.
  const read = memoize(readJsonLines);
  const kinds: boolean[] = [];
  for (const path of paths) kinds.push(isQuestionSet(await read(path)));
  const odd = paths.find((_, at) => kinds[at] !== kinds[0]);
  if (odd) throw refuse(odd, "question sets and reference summaries need a run each");
  return (kinds[0] ? scoreQuestions : scoreSummaries)(paths, flags, read);
}

const QUESTION_FLAGS = ["methods", "words", "skip", "first", "encoder", "json"];

async function scoreQuestions(paths: string[], flags: EvalFlags, read: ReadLines): Promise<void> {
  const unused = Object.keys(flags).find((name) => !QUESTION_FLAGS.includes(name));
  if (unused) throw refuse(`--${unused.replace(/[A-Z]/, "-$&").toLowerCase()}`, "does not apply to question sets");
  const trimmers = choose("--methods", flags.methods ?? "all", TRIMMERS);
  if (trimmers.length === 0) throw refuse("--methods", "name at least one");
  const files = await filesOf(paths, flags, async (path) => readQuestions(await read(path)));
  const empty = files.find(({ entries }) => entries.length === 0);
  if (empty) throw refuse("--skip", `leaves no question of ${empty.path}`);
  await checkOutputs({ "--json": flags.json }, paths);

  const engine = await openEngine();
  const results = await evaluateQuestions(engine, files, trimmers, watch("questions")).finally(() => engine.close());
  if (flags.json) await writeFile(flags.json, `${JSON.stringify({ files: results }, null, 2)}\n`);
  await print(questionReport(results));
}

function watch(items: string): Watcher {
  const draw = createProgressBar();
  return {
    onNotice: notify,
    onProgress: (stage, done, total) => draw(stage, done / total, `${done}/${total} ${items}`),
  };
}

async function scoreSummaries(paths: string[], { json, html, ...flags }: EvalFlags, read: ReadLines): Promise<void> {
  const plan = await planFrom(paths, flags, read);
  const inputs = [...paths, ...splitSystems(flags.system ?? []).map(({ path }) => path)];
  await checkOutputs({ "--json": json, "--html": html }, inputs);

  const engine = await openEngine();
  const results = await evaluate(engine, plan, watch("clusters")).finally(() => engine.close());

  // The files come first, since a reader such as `head` may cut the table short.
  if (json) await writeFile(json, `${JSON.stringify(results, null, 2)}\n`);
  if (html) await writeFile(html, htmlReport(results));
  await print(textReport(results));
}

/**
 * The database only caches the vectors. A server cannot run the experiments for us, so beside one they go to a second
 * embedded database. A DATABASE_URL that cannot be used may be another program's, and gives way to the embedded one.
 */
export async function openEngine(settings = readSettings()): Promise<Engine> {
  const engine = createEngine(settings, terminalObservers());
  try {
    await engine.store();
    return engine;
  } catch (error) {
    await engine.close();
    const isBare = settings.databaseUrl && settings.databaseSetting === "DATABASE_URL";
    if (
      isBare &&
      error instanceof GistqlError &&
      (error.field === "DATABASE_URL" || error.code === "DATABASE_UNAVAILABLE")
    ) {
      notify(`Going on with the embedded database. ${error.message}`);
      return openEngine({ ...settings, databaseUrl: undefined });
    }
    if (!(error instanceof ServedElsewhere)) throw error;
    const dataDir = join(settings.dataDir, "eval");
    notify(`A server holds the database, so this run keeps its vectors in ${dataDir}.`);
    return openEngine({ ...settings, dataDir });
  }
}

interface PlanFlags {
  methods?: string;
  protocols?: string;
  experiments?: string;
  sentences?: string;
  words?: string;
  first?: string;
  skip?: string;
  encoder?: string;
  judge?: string;
  llmBaseline?: boolean;
  llmJudge?: string;
  system?: string[];
  seed?: number;
}

const CONTENDERS: Contender[] = [...METHOD_NAMES, "ORACLE"];

/** Checks the flags, and reads every line of every file. */
export async function planFrom(paths: string[], flags: PlanFlags, read?: ReadLines): Promise<Plan> {
  const protocols = choose("--protocols", flags.protocols ?? "all", PROTOCOL_NAMES);
  const methods = choose("--methods", flags.methods ?? "all", CONTENDERS);
  const experiments = choose("--experiments", flags.experiments ?? "none", EXPERIMENT_NAMES);
  if (protocols.length === 0) throw refuse("--protocols", "name at least one");
  if (methods.length === 0) throw refuse("--methods", "name at least one");
  for (const unit of PROTOCOL_NAMES) {
    if (flags[unit] && !protocols.includes(unit)) throw refuse(`--${unit}`, "--protocols leaves that protocol out");
  }
  const { llmBaseline = false, llmJudge, system = [] } = flags;
  const entrants = [...methods, ...splitSystems(system).map(({ name }) => name), ...(llmBaseline ? [LLM] : [])];
  return {
    protocols: PROTOCOL_NAMES.filter((name) => protocols.includes(name)),
    methods,
    experiments,
    sentences: wholeNumber("--sentences", flags.sentences ?? "3", 1),
    judge: flags.judge,
    llmBaseline,
    llmPairs: llmJudge === undefined ? [] : pairsAmong(entrants, llmJudge),
    seed: flags.seed ?? 0,
    files: await planFiles(paths, flags, read),
    systems: await readSystems(system, paths.length, llmBaseline ? [...CONTENDERS, LLM] : CONTENDERS),
  };
}

/** The name and the path in each NAME=FILE. */
function splitSystems(given: string[]): { name: string; path: string }[] {
  return given.map((text) => {
    const [, name, path] = text.match(/^([^=]+)=(.+)$/s) ?? [];
    if (!name) throw refuse("--system", `expected NAME=FILE, but got ${JSON.stringify(text)}`);
    return { name, path };
  });
}

export function planFiles(paths: string[], flags: PlanFlags, read: ReadLines = readJsonLines): Promise<FilePlan[]> {
  return filesOf(paths, flags, async (path) => readEntries(await read(path)));
}

/** An empty value in a list keeps the default for that file. */
async function filesOf<Item>(paths: string[], flags: PlanFlags, itemsIn: (path: string) => Promise<Item[]>) {
  const twice = paths.find((path, at) => paths.indexOf(path) < at);
  if (twice) throw refuse(twice, "is named twice");
  const perFile = (name: "words" | "first" | "skip" | "encoder") => {
    const values = (flags[name] ?? "").split(",").map((value) => value.trim() || undefined);
    if (values.length === 1 || values.length === paths.length) return paths.map((_, at) => values[at % values.length]);
    throw refuse(`--${name}`, `expected one value, or one for each file, but got ${values.length} for ${paths.length}`);
  };
  const numbers = (name: "words" | "first" | "skip", least: number) =>
    perFile(name).map((text) => (text === undefined ? undefined : wholeNumber(`--${name}`, text, least)));
  const [words, first, skip, encoders] = [
    numbers("words", 1),
    numbers("first", 1),
    numbers("skip", 0),
    perFile("encoder"),
  ];

  const files: FilePlan<Item>[] = [];
  for (const [at, path] of paths.entries()) {
    const entries = (await itemsIn(path)).slice(skip[at]).slice(0, first[at]);
    files.push({ path: nameOfFile(path), entries, words: words[at], encoder: encoders[at] });
  }
  return files;
}

async function readSystems(given: string[], files: number, taken: string[]): Promise<OutsideSystem[]> {
  const systems: OutsideSystem[] = [];
  for (const { name, path } of splitSystems(given)) {
    if ([...taken, ...systems.map((system) => system.name)].includes(name)) {
      throw refuse("--system", `the name ${name} is taken`);
    }
    const system = readOutsideSystem(name, await readJsonLines(path));
    const unplaced = files > 1 && system.answers.find(({ file }) => !file);
    if (unplaced) throw refuse(unplaced.line, "file: is needed when several files are evaluated");
    systems.push(system);
  }
  return systems;
}

function pairsAmong(entrants: string[], text: string): Plan["llmPairs"] {
  return unique(text.split(",").map(plain)).map((asked) => {
    const [first, second, ...more] = asked
      .split(":")
      .map((part) => entrants.find((name) => plain(name) === plain(part)));
    if (first && second && first !== second && more.length === 0) return [first, second];
    throw refuse("--llm-judge", `expected A:B, with two of ${entrants.join(", ")}, but got ${JSON.stringify(asked)}`);
  });
}

function plain(name: string): string {
  return name.trim().toLowerCase().replaceAll("_", "-");
}

function choose<Name extends string>(flag: string, text: string, known: readonly Name[]): Name[] {
  if (plain(text) === "all") return [...known];
  if (plain(text) === "none") return [];
  const chosen = text.split(",").map((asked) => {
    const name = known.find((name) => plain(name) === plain(asked));
    if (!name) throw refuse(flag, `expected all, or some of ${known.join(", ")}, but got ${JSON.stringify(asked)}`);
    return name;
  });
  return unique(chosen);
}

function wholeNumber(flag: string, text: string, least: number): number {
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw refuse(flag, `expected a whole number of ${least} or more, but got ${JSON.stringify(text)}`);
}

function refuse(field: string, problem: string): GistqlError {
  return new GistqlError("BAD_USER_INPUT", problem, field);
}

/** Makes sure, before a long run, that each flag's file can be written and is no other file of the run. */
export async function checkOutputs(outputs: Record<string, string | undefined>, inputs: string[]): Promise<void> {
  const taken = await Promise.all(inputs.map(identityOf));
  for (const [flag, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    const refuse = (problem: string) => new GistqlError("BAD_USER_INPUT", `${path} ${problem}`, flag);
    const identity = await identityOf(path);
    if (taken.includes(identity)) throw refuse("is already read or written by this run");
    // `--json a.jsonl b.jsonl` is what someone types who takes the flag for a switch.
    if (/\.(jsonl|ndjson)$/i.test(path)) throw refuse("looks like an input; the flag takes the file to write");
    taken.push(identity);
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory() || /(^-?|[\\/])$/.test(path)) throw refuse("is not the name of a file");
    try {
      await mkdir(dirname(path), { recursive: true });
      await access(existing ? path : dirname(path), constants.W_OK);
    } catch (error) {
      throw refuse(`cannot be written: ${messageOf(error)}`);
    }
  }
}

/** The same for every name that a file has, links included. */
function identityOf(path: string): Promise<string> {
  return stat(path, { bigint: true }).then(
    ({ dev, ino }) => `${dev}:${ino}`,
    () => resolve(path),
  );
}
