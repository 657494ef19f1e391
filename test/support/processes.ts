import { execFileSync } from "node:child_process";

/** The ids of the model processes that a process has started. */
export function modelProcessesOf(parent = process.pid) {
  const rows = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" }).trim().split("\n");
  return rows
    .filter((row) => row.includes("encoder/local/child.js"))
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([, ppid]) => ppid === parent)
    .map(([pid]) => pid);
}
