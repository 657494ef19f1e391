import { fromBrainFloat, fromHalf } from "./half.ts";
import { indexPytorch } from "./pytorch.ts";
import { indexSafetensors, type TensorPlace, WeightsFile } from "./weights.ts";

const TO_FLOATS: Record<string, (bytes: ArrayBuffer) => Float32Array> = {
  F32: (bytes) => new Float32Array(bytes),
  F16: (bytes) => fromHalf(new Uint16Array(bytes)),
  BF16: (bytes) => fromBrainFloat(new Uint16Array(bytes)),
};

/** A BERT model's weights, read a tensor at a time so that the whole is never in memory. */
export class Checkpoint {
  readonly #file: WeightsFile;
  readonly #places = new Map<string, TensorPlace>();

  constructor(path: string) {
    this.#file = new WeightsFile(path);
    const index = path.endsWith(".safetensors") ? indexSafetensors : indexPytorch;
    for (const [name, place] of index(this.#file)) this.#places.set(currentName(name), place);
  }

  read(name: string): Float32Array {
    const place = this.#places.get(name);
    if (!place) throw new Error(`its weights lack the tensor ${name}`);
    const toFloats = TO_FLOATS[place.dtype];
    if (!toFloats) throw new Error(`its tensor ${name} is ${place.dtype}, but expected F32, F16 or BF16`);
    const values = toFloats(this.#file.read(place.start, place.bytes).buffer);
    return place.columnHeight ? byRows(values, place.columnHeight) : values;
  }

  close(): void {
    this.#file.close();
  }
}

function byRows(columns: Float32Array, height: number): Float32Array {
  const width = columns.length / height;
  return columns.map((_, at) => columns[(at % width) * height + Math.floor(at / width)]);
}

/** Older checkpoints have a prefix, and other names for a norm's parameters. */
function currentName(name: string): string {
  return name
    .replace(/^(bert|roberta)\./, "")
    .replace(/\.gamma$/, ".weight")
    .replace(/\.beta$/, ".bias");
}
