import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { temporaryFolder } from "../../support/folders.ts";

/** It takes root, on Linux. */
export const CAN_MOUNT = spawnSync("unshare", ["--mount", "mount", "-t", "tmpfs", "tmpfs", tmpdir()]).status === 0;

/** A real file system in a mount namespace, which ends with its processes. Only commands under `wrapper` see it. */
export async function smallDisk(megabytes) {
  const folder = temporaryFolder();
  const script = `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && echo mounted && exec cat`;
  const holder = spawn("unshare", ["--mount", "sh", "-c", script, folder], { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => void holder.stdin.end());
  await once(holder.stdout, "data");
  const fromOutside = `/proc/${holder.pid}/root${folder}`;
  const filler = join(fromOutside, "filler");
  return {
    folder,
    fromOutside,
    wrapper: ["nsenter", `--target=${holder.pid}`, "--mount", "--wd"],
    fill(bytesLeft = 0) {
      const { bavail, bsize } = statfsSync(fromOutside);
      writeFileSync(filler, Buffer.alloc(bavail * bsize - bytesLeft), { flag: "a" });
    },
    free: () => rmSync(filler),
  };
}
