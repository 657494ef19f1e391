import { z } from "zod";
import { GistqlError } from "../lib/errors.ts";
import { BUDGET_UNITS, type BudgetRequest } from "../summarize/budget.ts";
import { METHOD_NAMES, METHODS, type MethodName } from "../summarize/methods.ts";
import type { Parameters } from "../summarize/parameters.ts";
import { SENTENCE_ORDERS, type SentenceOrder } from "../summarize/presentation.ts";
import { normalize } from "../text/normalize.ts";
import { hasWords } from "../text/words.ts";
import { check, given, nameSchema, textSchema } from "./input.ts";

const amount = z.int("expected a whole number").min(1, "must be 1 or more").nullish();
const weight = z.number().min(0, "must lie within 0…1").max(1, "must lie within 0…1").nullish();

const MAX_QUERY_LENGTH = 4000;
const querySchema = textSchema
  .refine((query) => query.length <= MAX_QUERY_LENGTH, {
    error: `a query may have ${MAX_QUERY_LENGTH} characters`,
    params: { isLimit: true },
    abort: true,
  })
  .transform(normalize)
  .refine(hasWords, "holds no words");

const MAX_NAMED = 1000;
const place = z.int("expected a whole number").min(0, "counts from 0");
const sentencesSchema = z
  // Other fields are let through, so that a sentence of an earlier summary can be given as it is.
  .array(z.object({ documentIndex: place, index: place }))
  .refine(({ length }) => length <= MAX_NAMED, {
    error: `may name ${MAX_NAMED} sentences`,
    params: { isLimit: true },
  })
  .readonly();

export type SentenceRef = z.output<typeof sentencesSchema>[number];

const optionsSchema = z.strictObject({
  method: z.enum(METHOD_NAMES).nullish(),
  sentences: amount,
  words: amount,
  characters: amount,
  ratio: z.number().gt(0, "must be above 0").max(1, "must be at most 1").nullish(),
  strict: z.boolean().nullish(),
  shortlist: z.boolean().nullish(),
  query: querySchema.nullish(),
  minRelevance: weight,
  pin: sentencesSchema.nullish(),
  exclude: sentencesSchema.nullish(),
  encoder: nameSchema.nullish(),
  parameters: z.strictObject({ beta: weight, gamma: weight, lambda: weight }).nullish(),
  seed: z.int32("expected a whole number of 32 bits").nullish(),
  order: z.enum(SENTENCE_ORDERS).nullish(),
});

export type SummaryOptions = z.input<typeof optionsSchema>;

/** The options, checked and with their defaults. */
export interface Plan {
  method: MethodName;
  budget: BudgetRequest;
  overrides: Partial<Parameters>;
  seed?: number;
  /** Normalized. */
  query?: string;
  minRelevance?: number;
  pin: readonly SentenceRef[];
  exclude: readonly SentenceRef[];
  order: SentenceOrder;
  shortlist: boolean;
  encoder?: string;
}

const DEFAULT_SENTENCES = 3;

export function planFor(unchecked?: SummaryOptions | null): Plan {
  const options = check(optionsSchema, unchecked ?? {}, "options");
  const method = options.method ?? "COVERAGE";
  const [unit = "sentences", second] = given(options, BUDGET_UNITS);
  if (second)
    throw new GistqlError("BAD_USER_INPUT", `give one budget, not both ${unit} and ${second}`, `options.${second}`);

  const overrides: Partial<Parameters> = {};
  for (const name of ["beta", "gamma", "lambda"] as const) {
    const value = options.parameters?.[name];
    if (typeof value !== "number") continue;
    if (!METHODS[method].parameters.includes(name)) {
      throw new GistqlError("BAD_USER_INPUT", `${method} does not use ${name}`, `options.parameters.${name}`);
    }
    overrides[name] = value;
  }
  const seed = options.seed ?? undefined;
  if (seed !== undefined && !METHODS[method].takesSeed) {
    throw new GistqlError("BAD_USER_INPUT", `${method} does not use a seed`, "options.seed");
  }
  const [query, minRelevance] = [options.query ?? undefined, options.minRelevance ?? undefined];
  if (query !== undefined && !METHODS[method].takesQuery) {
    const able = METHOD_NAMES.filter((name) => METHODS[name].takesQuery).join(" or ");
    throw new GistqlError("BAD_USER_INPUT", `${method} cannot follow a query; use ${able}`, "options.query");
  }
  if (minRelevance !== undefined && query === undefined) {
    throw new GistqlError("BAD_USER_INPUT", "needs a query", "options.minRelevance");
  }
  return {
    method,
    query,
    minRelevance,
    pin: options.pin ?? [],
    exclude: options.exclude ?? [],
    budget: {
      unit,
      amount: options[unit] ?? DEFAULT_SENTENCES,
      strict: options.strict ?? false,
      isDefault: !options[unit],
    },
    overrides,
    seed,
    order: options.order ?? "READING",
    shortlist: options.shortlist ?? true,
    encoder: options.encoder ?? undefined,
  };
}
