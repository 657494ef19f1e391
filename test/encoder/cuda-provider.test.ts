import { existsSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { chooseDevice, runtimeFile } from "../../src/encoder/local/device.ts";

// A machine with a driver and a default install.
vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  const existsSync = (path) => path === "/dev/nvidiactl" || (!String(path).endsWith("_cuda.so") && fs.existsSync(path));
  return { ...fs, existsSync };
});

it("does not probe for CUDA under auto while the provider is not installed", async () => {
  expect(existsSync(runtimeFile("onnxruntime_binding.node"))).toBe(true);
  expect(await chooseDevice("auto")).toMatchObject({
    backend: "cpu",
    reason: expect.stringMatching(/^the CUDA provider is not installed.*provider of onnxruntime-node@\d/),
  });
});
