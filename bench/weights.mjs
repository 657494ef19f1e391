// Writes the table of weights in docs/methods.md from the coverage methods' configuration.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { PROFILES } from "../dist/summarize/coverage/config.js";

export const PAGE = "docs/methods.md";
const TABLE = /(?<=<!-- weights -->\n).*(?=<!-- \/weights -->)/s;

/** A row for each group of weights. A later profile shows only what it changes. */
function table() {
  const [[, general], ...others] = Object.entries(PROFILES);
  const cell = (own, usual = {}) => {
    const changed = Object.entries(own).filter(([name, value]) => value !== usual[name]);
    const dropped = Object.keys(usual).filter((name) => !(name in own));
    // Where most features are dropped, it is shorter to name those that are left.
    const isOwnList = dropped.length > Object.keys(own).length / 2;
    const listed = (isOwnList ? Object.entries(own) : changed).map(([name, value]) => `${name} ${value}`).join(", ");
    if (isOwnList) return listed ? `only ${listed}` : "none";
    return [listed, dropped.length > 0 && `no ${dropped.join(", ")}`].filter(Boolean).join("; ");
  };
  const rows = (name, profile, usual) =>
    Object.entries(profile)
      .map(([group, weights]) => [name.toLowerCase(), group, cell(weights, usual?.[group])])
      .filter(([, , weights]) => weights);
  const all = [...rows("GENERAL", general), ...others.flatMap(([name, profile]) => rows(name, profile, general))];
  const lines = [["Profile", "Group", "Weights"], ["---", "---", "---"], ...all];
  return `\n${lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("")}\n`;
}

export function pageWithWeights() {
  return readFileSync(PAGE, "utf8").replace(TABLE, table());
}

if (process.argv[1] === import.meta.filename) {
  writeFileSync(PAGE, pageWithWeights());
  execSync(`npx biome format --write ${PAGE}`);
}
