import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { pythonWith, sumyPython } from "./python.mjs";

export const MODEL = "sentence-transformers/all-MiniLM-L6-v2";
const NODE_PEERS = resolve(".cache/node-peers");

/** A peer in a process of its own. It prints its version, and then answers each line of JSON with the seconds it took. */
async function startPeer(name, command, args) {
  const peer = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: peer.stdout })[Symbol.asyncIterator]();
  const answer = async () => JSON.parse((await lines.next()).value);
  return {
    name: `${name} ${await answer()}`,
    secondsFor(input) {
      peer.stdin.write(`${JSON.stringify(input)}\n`);
      return answer();
    },
    stop: () => peer.stdin.end(),
  };
}

export function startSentenceTransformers() {
  const python = pythonWith(".cache/peers", ["torch==2.13.0", "sentence-transformers"]);
  return startPeer("sentence-transformers", python, ["bench/peers/sentence_transformers_peer.py", MODEL]);
}

export function startTransformersJs() {
  const path = nodePeer("@huggingface/transformers", "4");
  return startPeer("transformers.js q8", process.execPath, ["bench/peers/transformers-js.mjs", path]);
}

export function startLexRank() {
  return startPeer("sumy LexRank", sumyPython(), ["bench/peers/lex_rank_peer.py"]);
}

/** The path of a package, which is installed on first use, apart from the product's own. */
export function nodePeer(name, version) {
  if (!existsSync(`${NODE_PEERS}/node_modules/${name}`)) {
    mkdirSync(NODE_PEERS, { recursive: true });
    const args = ["install", "--prefix", NODE_PEERS, "--ignore-scripts", "--no-audit", `${name}@${version}`];
    execFileSync("npm", args, { stdio: ["ignore", 2, 2] });
  }
  return createRequire(`${NODE_PEERS}/`).resolve(name);
}
