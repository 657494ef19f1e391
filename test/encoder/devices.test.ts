import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { fromHalf, toHalf } from "../../src/encoder/graph/half.ts";
import { temporaryFolder } from "../support/folders.ts";
import { changedModel, openAllowing, tinyModel } from "../support/tiny-models.ts";

describe.skipIf(["/dev/nvidiactl", "/dev/dxg"].some(existsSync))("with no GPU", () => {
  it("names the library that is missing, and says what cuda needs", async () => {
    await expect(openAllowing([], { GISTQL_DEVICE: "cuda", GISTQL_PRECISION: "" })).rejects.toThrow(
      /CUDA could not start \(Failed to load library .*lib\S+: cannot open shared object.*\).*capability 7.5.*CUDA 13, cuDNN 9/,
    );
  });

  it("says what auto chose, once, to a server and not to a single call", async () => {
    const { encoder, notices } = await openAllowing([tinyModel("bert")], {
      GISTQL_DEVICE: "auto",
      GISTQL_PRECISION: "",
    });
    await encoder.encode("local/bert", ["Rain fell."]);
    expect(notices).toEqual([]);
    await encoder.load("local/bert");
    await encoder.load("local/bert");
    expect(notices).toEqual(["Models run on the CPU in int8: no NVIDIA driver was found."]);
  });
});

it("refuses int8 on CUDA", async () => {
  await expect(openAllowing([], { GISTQL_DEVICE: "cuda", GISTQL_PRECISION: "int8" })).rejects.toThrow(
    "GISTQL_PRECISION: CUDA runs fp16, not int8",
  );
});

it("has a probe that passes on a device that works", () => {
  const probe = spawnSync(process.execPath, ["dist/encoder/local/device-probe.js", "cpu"], { encoding: "utf8" });
  expect(probe).toMatchObject({ status: 0, stdout: "" });
});

it("turns off telemetry and cuDNN's attention in a process that loads the runtime", () => {
  const script = `await import("./dist/encoder/local/session.js");
    console.log(process.env.ORT_DISABLE_TELEMETRY, process.env.ORT_ENABLE_CUDNN_FLASH_ATTENTION);`;
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { env: {}, encoding: "utf8" });
  expect(stdout).toBe("1 0\n");
});

it("is not loaded until it has encoded a sentence", async () => {
  // Its session opens, and every run fails.
  const { encoder } = await openAllowing([changedModel("mpnet", { "config.json": { hidden_size: 32 } })]);
  await expect(encoder.load("local/mpnet")).rejects.toThrow("but expected 32 float32");
});

it("fails check:gpu when the nodes run on the CPU", () => {
  const { status, stdout } = spawnSync(process.execPath, ["scripts/check-gpu.mjs", "local/bert", "--device", "cpu"], {
    env: { ...process.env, GISTQL_MODELS: tinyModel("bert"), GISTQL_DATA_DIR: temporaryFolder() },
    encoding: "utf8",
  });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^FAILED: 0 of \d+ nodes ran on CUDA; not .*MultiHeadAttention.*\nok: the least cosine/);
});

it("rounds to the nearest half-precision float", () => {
  const values = Float32Array.of(1, -2, 0.1, 65504, 2 ** -24, 2 ** -14 - 2 ** -26, 1e-9, 2 - 2 ** -12);
  expect([...toHalf(values)]).toEqual([0x3c00, 0xc000, 0x2e66, 0x7bff, 1, 0x0400, 0, 0x4000]);
  const finite = Uint16Array.from({ length: 0x7c00 }, (_, half) => half);
  expect(toHalf(fromHalf(finite))).toEqual(finite);
  expect(() => toHalf(Float32Array.of(70_000))).toThrow("does not fit in fp16");
});
