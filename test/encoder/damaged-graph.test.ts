import { closeSync, existsSync, openSync, readdirSync, rmSync, statSync, truncateSync, writeSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { preparedFolderOf } from "../../src/encoder/graph/prepare.ts";
import { temporaryFolder } from "../support/folders.ts";
import { changedModel, openAllowing } from "../support/tiny-models.ts";

const TEXTS = ["Rain fell.", "The river rose over the bridge."];

/** In place, as a faulty disk or copy would leave it. */
function zeroEnd(path) {
  const [file, half] = [openSync(path, "r+"), Math.floor(statSync(path).size / 2)];
  writeSync(file, Buffer.alloc(half), 0, half, half);
  closeSync(file);
}

/** A model that has been prepared and has run, and a way to start on it again. */
async function prepared(name = "bert") {
  const source = changedModel(name);
  const environment = { GISTQL_DATA_DIR: temporaryFolder() };
  async function open() {
    const opened = await openAllowing([source], environment);
    return { ...opened, encode: () => opened.encoder.encode(`local/${name}`, TEXTS) };
  }
  const first = await open();
  const expected = await first.encode();
  const folder = preparedFolderOf(first.encoder.manifestOf(`local/${name}`), first.settings);
  return { source, open, first, expected, folder };
}

it.each([
  ["bert", "weights.bin", zeroEnd],
  ["bert", "model.onnx", (path) => truncateSync(path, 100)],
  ["bert", "tokenizer_config.json", rmSync],
  ["bert", "checksums.txt", zeroEnd],
  ["mpnet", "model.onnx", zeroEnd],
])("writes the graph of %s again if its %s is damaged", async (name, file, damage) => {
  const { open, expected, folder } = await prepared(name);
  damage(join(folder, file));
  const { encode, notices } = await open();
  expect(await encode()).toEqual(expected);
  expect(notices).toEqual([expect.stringContaining("is damaged, and is being written again")]);
});

it.each([zeroEnd, truncateSync])("gives no vector from weights that change while it runs: %o", async (damage) => {
  const { first, expected, folder } = await prepared();
  damage(join(folder, "weights.bin"));
  expect(await Promise.all([first.encode(), first.encode()])).toEqual([expected, expected]);
  expect(first.notices).toHaveLength(1);
});

it("refuses a damaged graph that cannot be written again", async () => {
  const { source, open, folder } = await prepared();
  const { encode } = await open();
  zeroEnd(join(folder, "weights.bin"));
  rmSync(source, { recursive: true });
  await expect(encode()).rejects.toThrow("its graph was damaged, and cannot be written again");
});

it("checks a graph that has no checksums against its source, or takes it as it is where there is none", async () => {
  const { source, open, expected, folder } = await prepared();
  const [sound, damaged, sourceless] = [await open(), await open(), await open()];
  const checksums = join(folder, "checksums.txt");
  const noticesOf = async ({ encode, notices }) => {
    rmSync(checksums);
    expect([await encode(), existsSync(checksums)]).toEqual([expected, true]);
    return notices;
  };
  expect(await noticesOf(sound)).toEqual([]);
  zeroEnd(join(folder, "weights.bin"));
  expect((await noticesOf(damaged)).join()).toMatch(/may be wrong. Empty the cache.*is damaged/);
  rmSync(source, { recursive: true });
  expect(await noticesOf(sourceless)).toEqual([]);
  expect(readdirSync(join(folder, ".."))).toHaveLength(1);
});
