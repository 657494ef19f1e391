// Refits a profile of src/summarize/coverage/config.ts by coordinate ascent. See docs/methods.md.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command, Option } from "commander";
import { openEngine, planFiles } from "../dist/cli/eval.js";
import { defaultModelFor, findModel } from "../dist/engine/encoding/models.js";
import { casesOf, estimateFor } from "../dist/evaluate/dataset.js";
import { createScorer } from "../dist/evaluate/rouge.js";
import { mean, sum } from "../dist/lib/math.js";
import { analyze } from "../dist/summarize/analysis/analysis.js";
import { PROFILES, profileFor } from "../dist/summarize/coverage/config.js";
import { clusterStatistics, estimateParameters, tallyOf } from "../dist/summarize/parameters.js";
import { present } from "../dist/summarize/presentation.js";
import { select } from "../dist/summarize/select.js";
import { hashOf, KEY_SENTENCES, pointsFor } from "./key-sentences.mjs";
import { OTHER_SETS, SETS } from "./sets.mjs";

const CONFIG_FILE = "src/summarize/coverage/config.ts";
/** A point of ROUGE-1 is worth this many of a reader's points, and a change must gain this many. */
const ROUGE_IN_POINTS = 0.06;
const MIN_GAIN = 0.003;
/** Of the long clusters, this many words of summary from each set are enough to steer by. */
const WORDS_FOR_EACH_SET = 15_000;
const METHODS = ["COVERAGE", "LEXICAL_COVERAGE"];
const STEPS = [0.6, 1.6];
/** These are set by blind grades and by reading, since neither ROUGE nor the labels see whether a summary is clear. */
const SET_BY_READING = {
  groups: ["flaws", "kinship"],
  names:
    "judgement aside fragment first item afterBreak listing follows newDocument aboveOpener openerClarity pair least leastSecond leastThird".split(
      " ",
    ),
};
const DEFAULT_BUDGET = { unit: "sentences", amount: 3, isDefault: true };

await new Command("npm run fit --")
  .argument("<folder>", "holds a NAME.jsonl for each set")
  .addOption(new Option("--profile <name>").choices(["GENERAL", "REVIEWS"]).default("GENERAL"))
  .option("--passes <count>", "", Number, 1)
  .option("--ablate", "print what each feature earns, and change nothing")
  .action(run)
  .parseAsync();

async function run(folder, { profile, passes, ablate }) {
  const measures = await measuresFor(folder, PROFILES[profile]);
  const config = structuredClone(PROFILES[profile]);
  const measure = () => {
    const parts = Object.entries(measures).map(([name, sets]) => [
      name,
      mean(sets.map((trials) => mean(trials.map((trial) => trial(config))))),
    ]);
    const total = sum(parts.map(([name, value]) => (name === "rouge" ? ROUGE_IN_POINTS : 1) * value));
    return { total, text: parts.map(([name, value]) => `${name} ${value.toFixed(3)}`).join(", ") };
  };
  let best = measure();
  console.log(`at present: ${best.text}`);
  const weights = Object.entries(config).flatMap(([group, values]) => Object.keys(values).map((name) => [group, name]));

  if (ablate) {
    for (const [group, name] of weights.filter(([group]) => ["salience", "opener", "sequel"].includes(group))) {
      const weight = config[group][name];
      config[group][name] = 0;
      const without = measure();
      console.log(`${group}.${name} earns ${(best.total - without.total).toFixed(3)}; without it: ${without.text}`);
      config[group][name] = weight;
    }
    return;
  }

  for (let pass = 0; pass < passes; pass++) {
    for (const [group, name] of weights) {
      const weight = config[group][name];
      if (weight === 0 || SET_BY_READING.groups.includes(group) || SET_BY_READING.names.includes(name)) continue;
      for (const step of STEPS) {
        // The powers are touchy, so they take small steps.
        config[group][name] = Number((weight * (/^length.+|sharpness/.test(name) ? step ** 0.2 : step)).toPrecision(2));
        const tried = measure();
        if (tried.total >= best.total + MIN_GAIN) {
          best = tried;
          console.log(`${group}.${name}: ${weight} to ${config[group][name]}; ${best.text}`);
          break;
        }
        config[group][name] = weight;
      }
    }
  }
  const literal = new RegExp(`(?<=const ${profile}: CoverageConfig = )\\{.*?\\n\\}`, "s");
  writeFileSync(CONFIG_FILE, readFileSync(CONFIG_FILE, "utf8").replace(literal, JSON.stringify(config)));
  execSync(`npx biome format --write ${CONFIG_FILE} && node scripts/prepare.mjs && node bench/weights.mjs`, {
    stdio: "inherit",
  });
}

/** For each measure and each set, a function for each cluster that gives its score under a configuration. */
async function measuresFor(folder, profile) {
  const measures = { points: [], rouge: [] };
  const engine = await openEngine();
  try {
    for (const [name, { fitted, words }] of Object.entries({ ...SETS, ...OTHER_SETS })) {
      const [file] = await planFiles([join(folder, `${name}.jsonl`)], { first: String(fitted) });
      const cases = await casesOf(file.entries, engine.steps);
      const encoder = findModel(await engine.encoders(), defaultModelFor([cases[0].language]), "--encoder");
      const parameters = await estimateFor({ name, cases, encoder }, engine.steps, { onProgress() {} });
      const trials = { points: [], rouge: [] };
      for (const { id, source, references, language } of cases) {
        const analysis = analyze(await engine.steps.encode(encoder, source));
        if (profileFor(analysis) !== profile) continue;
        if (trials.rouge.length * words < WORDS_FOR_EACH_SET) {
          const scorer = createScorer(references, language);
          trials.rouge.push(rougeTrial(analysis, scorer, { unit: "words", amount: words }, parameters));
        }
        if (KEY_SENTENCES.has(id)) trials.points.push(readingTrial(analysis, KEY_SENTENCES.get(id)));
      }
      // A few clusters of another kind than their set's would count as much as a whole set.
      for (const [measure, own] of Object.entries(trials)) if (own.length >= 10) measures[measure].push(own);
    }
  } finally {
    await engine.close();
  }
  return Object.fromEntries(Object.entries(measures).filter(([, sets]) => sets.length > 0));
}

/** One configuration serves both methods. */
function meanOverMethods(analysis, request, score) {
  return mean(
    METHODS.map((method) => score(present(analysis, select(analysis, { method, ...request }), "READING").picks)),
  );
}

function rougeTrial(analysis, scorer, budget, parameters) {
  const score = (picks) => 100 * scorer.scoreGrams(picks.map(({ text }) => text)).rouge1.f1;
  return (config) => meanOverMethods(analysis, { budget, parameters, config }, score);
}

/** At the defaults, where a cluster is its own corpus. */
function readingTrial(analysis, labels) {
  const parameters = estimateParameters(tallyOf(clusterStatistics(analysis.vectors())));
  const score = (picks) =>
    pointsFor(
      labels,
      picks.map(({ index }) => hashOf(analysis.sentences[index].text)),
    );
  return (config) => meanOverMethods(analysis, { budget: DEFAULT_BUDGET, parameters, config }, score);
}
