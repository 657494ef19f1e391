import type { Interval } from "../bootstrap.ts";
import { MIN_SENTENCES } from "../dataset.ts";
import type { Row } from "../experiments/experiment.ts";
import { ESTIMATED, GRID_METHODS } from "../experiments/grid.ts";
import type { ExperimentName } from "../experiments/index.ts";
import { TIMED_CLUSTERS } from "../experiments/latency.ts";
import type { LlmFindings, Match } from "../llm/findings.ts";
import { REPEAT_COSINE, type Standing } from "../measures.ts";
import type { FileResults, ProtocolResults, Results } from "../results.ts";
import { VARIANTS, type Variant } from "../rouge.ts";

/** Text that is ready to show, in a terminal or on a page. The first column names the row. */
export interface Table {
  headings: string[];
  rows: string[][];
}

/** A heading, and what stands under it. A column with nothing in it is dropped. */
type Column<Item> = [heading: string, cell: (item: Item) => string | undefined];

function tableOf<Item>(items: Item[], columns: Column<Item>[]): Table {
  const filled = columns.filter(([, cell]) => items.some((item) => cell(item) !== undefined));
  return {
    headings: filled.map(([heading]) => heading),
    rows: items.map((item) => filled.map(([, cell]) => cell(item) ?? "")),
  };
}

/** A score within 0…1, in the points by which ROUGE is quoted. */
export function points(score: number): string {
  return (100 * score).toFixed(1).replace("-0.0", "0.0");
}

function signedPoints(score: number): string {
  return points(score).replace(/^(?!-|0\.0)/, "+");
}

function percent(share: number): string {
  return `${points(share)}%`;
}

const VARIANT_LABELS: Record<Variant, string> = {
  rouge1: "R-1",
  rouge2: "R-2",
  rougeL: "R-L",
  rougeLsum: "R-Lsum",
};

export const LEGEND = [
  "R-1, R-2, R-L and R-Lsum are ROUGE F1 in points; words is a summary's mean length.",
  "Brackets hold a paired bootstrap's 95% interval, and * marks one that excludes 0.",
  `repeats: summaries with two sentences whose cosine is above ${REPEAT_COSINE} under the judge.`,
  "dangling: picks that open with a word such as “he” or “but”; stranded: picks that do so and lack their predecessor.",
  "quotes: picks with unbalanced quotation marks. fragments: picks under 5 words or with no stop.",
];

const FEW_CLUSTERS = 30;
const NAME: Column<Standing> = ["system", ({ name }) => name];

export function protocolTitle({ protocol, amount }: Pick<ProtocolResults, "protocol" | "amount">): string {
  if (protocol === "sentences") return amount === 1 ? "1 sentence" : `${amount} sentences`;
  return amount === null ? "Equal length" : `Equal length: at most ${amount} words`;
}

export function describeFile(file: FileResults): string[] {
  const { clusters, leftOut, sentences, languages, referenceWords, parameters } = file;
  const short = (model: string | null) => model?.split("/").at(-1) ?? "none";
  const omitted = leftOut > 0 ? ` ${leftOut} more had under ${MIN_SENTENCES} sentences.` : "";
  const [beta, gamma, lambda] = [parameters.beta, parameters.gamma, parameters.lambda].map((value) => value.toFixed(2));
  const origin = file.encoder ? "estimated from these clusters" : "the prior's, since nothing was encoded";
  return [
    `${clusters} cluster${clusters === 1 ? "" : "s"} (${languages.join(", ")}) of ${sentences} sentences in all, with references of ${Math.round(referenceWords)} words.${omitted}`,
    `Encoder: ${short(file.encoder)}. Judge of repeats: ${short(file.judge)}.`,
    `β ${beta}, γ ${gamma}, λ ${lambda}: ${origin}.`,
    ...(clusters < FEW_CLUSTERS ? [`With under ${FEW_CLUSTERS} clusters, the intervals are too narrow to trust.`] : []),
  ];
}

export function scoreTable(systems: Standing[]): Table {
  return tableOf(systems, [
    NAME,
    ...VARIANTS.map((variant): Column<Standing> => [VARIANT_LABELS[variant], ({ rouge }) => points(rouge[variant].f1)]),
    ["words", ({ words }) => words.toFixed(0)],
    ["over budget", ({ overBudget }) => (overBudget > 0 ? percent(overBudget) : undefined)],
    ["repeats", ({ repeats }) => (repeats === null ? undefined : percent(repeats))],
    ["dangling", ({ dangling }) => percent(dangling)],
    ["stranded", ({ stranded }) => percent(stranded)],
    ["quotes", ({ unbalanced }) => percent(unbalanced)],
    ["fragments", ({ fragments }) => percent(fragments)],
  ]);
}

/** Undefined where neither LEAD nor COVERAGE was run beside another system. */
export function differenceTable(systems: Standing[]): Table | undefined {
  const table = tableOf(systems, [
    NAME,
    ["R-1 over LEAD", ({ overLead }) => intervalText(overLead?.rouge1)],
    ["R-2 over LEAD", ({ overLead }) => intervalText(overLead?.rouge2)],
    ["COVERAGE's R-1 over it", ({ coverageOver }) => intervalText(coverageOver?.rouge1)],
    ["COVERAGE's R-2 over it", ({ coverageOver }) => intervalText(coverageOver?.rouge2)],
  ]);
  return table.headings.length > 1 ? table : undefined;
}

/** ROUGE-1 / ROUGE-2 (words) for every file and their mean, under one of the protocols that were run. */
export function overviewTable({ files, mean }: Results, at: number): Table {
  const outcomes = mean ? [...files, { ...mean, name: "mean" }] : files;
  const names = new Set(files.flatMap(({ protocols }) => protocols[at].systems.map(({ name }) => name)));
  const columns = outcomes.map(
    ({ name: heading, protocols }): Column<string> => [
      heading,
      (name) => {
        const found = protocols[at].systems.find((system) => system.name === name);
        return (
          found && `${points(found.rouge.rouge1.f1)} / ${points(found.rouge.rouge2.f1)} (${found.words.toFixed(0)})`
        );
      },
    ],
  );
  return tableOf([...names], [["system", (name) => name], ...columns]);
}

export function excludesZero({ low, high }: Interval): boolean {
  return low > 0 || high < 0;
}

function intervalText(interval?: Interval): string | undefined {
  if (!interval) return undefined;
  const [difference, low, high] = [interval.difference, interval.low, interval.high].map(signedPoints);
  return `${difference} [${low}, ${high}]${excludesZero(interval) ? "*" : " "}`;
}

interface ShownExperiment {
  name: ExperimentName;
  title: string;
  about: string;
  rows: Row[];
  table: Table;
}

interface Layout {
  title: string;
  about: string;
  columns: Column<Row>[];
  shorten?(rows: Row[]): Row[];
}

const label = (heading: string, key = heading): Column<Row> => [heading, (row) => String(row[key])];
const figure = (heading: string, key: string, format = points): Column<Row> => [
  heading,
  (row) => format(Number(row[key])),
];
const decimals = (digits: number) => (value: number) => value.toFixed(digits);
const [ROUGE_1, ROUGE_2, ...ROUGE_L] = VARIANTS.map((variant) => figure(VARIANT_LABELS[variant], variant));
const WORDS = figure("words", "words", decimals(0));

const LAYOUTS: Record<ExperimentName, Layout> = {
  ablation: {
    title: "Ablation",
    about: "HYBRID_RANK by meaning alone, with position, with centrality and with both; then HYBRID_MMR.",
    columns: [label("step"), ROUGE_1, ROUGE_2, ...ROUGE_L, WORDS],
  },
  grid: {
    title: "Grid over β, γ and λ",
    about: "The estimated point uses no reference. The best is chosen on these same references, which flatters it.",
    columns: [
      label("method"),
      label("point"),
      ...Object.entries({ β: "beta", γ: "gamma", λ: "lambda" }).map(([letter, key]) =>
        figure(letter, key, decimals(2)),
      ),
      ROUGE_1,
      ROUGE_2,
      WORDS,
    ],
    shorten: (rows) => GRID_METHODS.flatMap((method) => extremesOf(rows.filter((row) => row.method === method))),
  },
  pruning: {
    title: "Oracle sentences that pruning keeps",
    about: "The pool is the K sentences nearest the centre. Chance is what any K sentences would keep.",
    columns: [label("K", "k"), figure("kept", "kept", percent), figure("chance", "chance", percent)],
  },
  latency: {
    title: "ROUGE against latency",
    about: `Milliseconds a cluster, over a file's first ${TIMED_CLUSTERS}. Selection excludes encoding, which is timed with no cache.`,
    columns: [
      label("method"),
      ROUGE_1,
      figure("selection", "selectionMs", decimals(1)),
      figure("encoding", "encodingMs", decimals(0)),
    ],
  },
  deletion: {
    title: "Deletion faithfulness",
    about: "The drop in ROUGE-1 when a method must do without its picks, or without as many random sentences.",
    columns: [label("method"), ROUGE_1, figure("drop", "drop"), figure("random drop", "randomDrop")],
  },
  "leave-one-out": {
    title: "Leave-one-out agreement",
    about: "Jaccard overlap of the picks with the sentences whose removal moves the mean vector most: the outliers.",
    columns: [label("method"), figure("Jaccard", "jaccard", decimals(3))],
  },
};

export function showExperiments({ experiments }: ProtocolResults): ShownExperiment[] {
  return (Object.entries(experiments) as [ExperimentName, Row[]][])
    .filter(([, rows]) => rows.length > 0)
    .map(([name, rows]) => {
      const { title, about, columns, shorten } = LAYOUTS[name];
      return { name, title, about, rows, table: tableOf(shorten?.(rows) ?? rows, columns) };
    });
}

function extremesOf(rows: Row[]): Row[] {
  const ranked = rows.filter(({ point }) => point !== ESTIMATED).sort((a, b) => Number(b.rouge1) - Number(a.rouge1));
  return [
    ...rows.filter(({ point }) => point === ESTIMATED),
    { ...ranked[0], point: "best" },
    { ...ranked[ranked.length - 1], point: "worst" },
  ];
}

interface ShownFindings {
  title: string;
  /** Ends with a line for each cause of failure. */
  about: string[];
  table: Table;
}

const count = <Name extends string>(name: Name, heading: string = name): Column<Record<Name, number>> => [
  heading,
  (row) => String(row[name]),
];
const share = (name: "winShare" | "agreement", heading: string): Column<Match> => [
  heading,
  ({ [name]: value }) => (value === null ? "none" : percent(value)),
];

export function showLlmFindings({ llm }: ProtocolResults): ShownFindings[] {
  return llm ? [...showBaseline(llm), ...showJudge(llm)] : [];
}

function showBaseline({ model, baseline }: LlmFindings): ShownFindings[] {
  if (!baseline) return [];
  const about = [
    "A cluster that failed is scored as an empty summary, which lowers LLM's scores.",
    ...causesOf("LLM", baseline.failures),
  ];
  const table = tableOf(
    [baseline],
    [["system", () => "LLM"], count("clusters"), count("failed"), count("cut"), count("unknown", "unknown numbers")],
  );
  return [{ title: `The LLM baseline, by ${model}`, about, table }];
}

function showJudge({ model, judge }: LlmFindings): ShownFindings[] {
  if (judge.length === 0) return [];
  const nameOf = ({ system, against }: Match) => `${system} against ${against}`;
  const about = [
    "Each pair is shown in both orders. wins is the first system's share of the verdicts, with a tie as half.",
    "won, lost and tied held in both orders, and split did not. Clusters that failed are in neither share.",
    ...judge.flatMap((match) => causesOf(nameOf(match), match.failures)),
  ];
  const counts = (["won", "lost", "tied", "split", "identical", "failed", "cut"] as const).map((name) => count(name));
  const table = tableOf(judge, [
    ["pair", nameOf],
    share("winShare", "wins"),
    share("agreement", "orders agree"),
    ...counts,
  ]);
  return [{ title: `Pairwise judgements, by ${model}`, about, table }];
}

function causesOf(name: string, failures: Record<string, number>): string[] {
  return Object.entries(failures).map(([cause, clusters]) => `${name}, ${clusters} failed: ${cause}`);
}
