import { execFileSync, spawn } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const VENV = ".cache/peers";

/** sentence-transformers in a process of its own: from BENCH_PYTHON, or else installed on first use. */
export async function startPeer(model) {
  const python = process.env.BENCH_PYTHON ?? install();
  const peer = spawn(python, ["bench/sentence_transformers_peer.py", model], { stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: peer.stdout })[Symbol.asyncIterator]();
  const answer = async () => JSON.parse((await lines.next()).value);
  return {
    version: await answer(),
    secondsFor(sentences) {
      peer.stdin.write(`${JSON.stringify(sentences)}\n`);
      return answer();
    },
    stop: () => peer.stdin.end(),
  };
}

function install() {
  const [python, stamp] = [`${VENV}/bin/python`, `${VENV}/installed`];
  if (!existsSync(stamp)) {
    execFileSync("python3", ["-m", "venv", VENV]);
    execFileSync(python, ["-m", "pip", "install", "-q", "torch==2.13.0", "sentence-transformers"], {
      stdio: ["ignore", 2, 2],
    });
    writeFileSync(stamp, "");
  }
  return python;
}
