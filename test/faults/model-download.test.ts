import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { listFolder } from "../../src/encoder/model/allowed.ts";
import { deployment } from "../support/deployment.ts";
import { listen } from "../support/encoder-service.ts";
import { POSTGRES } from "../support/settings.ts";
import { tinyModel } from "../support/tiny-models.ts";
import { CAN_MOUNT, smallDisk } from "./support/small-disk.ts";

function hubWith(folder) {
  const info = { sha: "a".repeat(40), siblings: listFolder(folder).map(({ name }) => ({ rfilename: name })) };
  return listen((request, response) => {
    const file = /\/resolve\/\w+\/(.*)/.exec(request.url)?.[1];
    response.end(file ? readFileSync(join(folder, file)) : JSON.stringify(info));
  });
}

it.runIf(CAN_MOUNT && !POSTGRES)(
  "names a full disk while it fetches a model, and fetches it once there is room",
  async () => {
    const disk = await smallDisk(4);
    const { run } = await deployment(
      {
        GISTQL_MODELS: "acme/tiny",
        GISTQL_DATA_DIR: disk.folder,
        HF_HUB_CACHE: disk.folder,
        HF_HUB_OFFLINE: "",
        HF_TOKEN: "",
        HF_ENDPOINT: (await hubWith(tinyModel("bert"))).url,
      },
      disk.wrapper,
    );
    const fetchModel = () => run("models", "--fetch", "--json", "acme/tiny");
    const { bytes } = listFolder(tinyModel("bert")).find(({ name }) => name === "model.safetensors");
    await run("models");

    // First with room for half of the weights, and then for the weights but not their graph.
    for (const [room, step] of [
      [Math.round(bytes / 2), "downloading model.safetensors failed"],
      [bytes + 8192, "acme/tiny is unavailable"],
    ]) {
      disk.fill(room);
      await expect(fetchModel()).rejects.toMatchObject({
        stderr: expect.stringContaining(`${step}: ENOSPC: no space left on device`),
      });
      expect(readdirSync(disk.fromOutside, { recursive: true }).filter((name) => name.includes("partial"))).toEqual([]);
      disk.free();
    }
    expect(JSON.parse((await fetchModel()).stdout)).toMatchObject({ name: "acme/tiny", fetched: true });
  },
);
