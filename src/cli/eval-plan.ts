import { EXPERIMENT_NAMES } from "../evaluate/experiments/index.ts";
import { readEntries } from "../evaluate/input.ts";
import { LLM } from "../evaluate/llm/baseline.ts";
import { type OutsideSystem, readOutsideSystem } from "../evaluate/outside-system.ts";
import type { FilePlan, Plan } from "../evaluate/plan.ts";
import { type Contender, PROTOCOL_NAMES } from "../evaluate/trial.ts";
import { unique } from "../lib/collections.ts";
import { GistqlError } from "../lib/errors.ts";
import { METHOD_NAMES } from "../summarize/methods.ts";
import { nameOfFile, readJsonLines } from "./files.ts";

export interface PlanFlags {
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
export async function planFrom(paths: string[], flags: PlanFlags): Promise<Plan> {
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
    files: await planFiles(paths, flags),
    systems: await readSystems(system, paths.length, llmBaseline ? [...CONTENDERS, LLM] : CONTENDERS),
  };
}

/** The name and the path in each NAME=FILE. */
export function splitSystems(given: string[]): { name: string; path: string }[] {
  return given.map((text) => {
    const [, name, path] = text.match(/^([^=]+)=(.+)$/s) ?? [];
    if (!name) throw refuse("--system", `expected NAME=FILE, but got ${JSON.stringify(text)}`);
    return { name, path };
  });
}

/** An empty value in a list keeps the default for that file. */
export async function planFiles(paths: string[], flags: PlanFlags): Promise<FilePlan[]> {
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

  const files: FilePlan[] = [];
  for (const [at, path] of paths.entries()) {
    const entries = readEntries(await readJsonLines(path))
      .slice(skip[at])
      .slice(0, first[at]);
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
