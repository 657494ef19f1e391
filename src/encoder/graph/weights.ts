import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** Where a tensor's values lie in a file. */
export interface TensorPlace {
  /** As safetensors names it, such as F32. */
  dtype: string;
  start: number;
  bytes: number;
  /** The number of rows, of a matrix that is stored a column at a time. */
  columnHeight?: number;
}

export class WeightsFile {
  readonly size: number;
  readonly #descriptor: number;

  constructor(path: string) {
    this.#descriptor = openSync(path, "r");
    this.size = fstatSync(this.#descriptor).size;
  }

  /** The bytes fill an ArrayBuffer of their own, so any typed array can view them. */
  read(start: number, length: number): Buffer<ArrayBuffer> {
    if (!(start >= 0 && start + length <= this.size)) throw new Error("its weights are damaged, or end early");
    const bytes = Buffer.from(new ArrayBuffer(length));
    readSync(this.#descriptor, bytes, 0, length, start);
    return bytes;
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}

type Header = Record<string, { dtype: string; data_offsets: [number, number] }>;

export function indexSafetensors(file: WeightsFile): [string, TensorPlace][] {
  const headerLength = Number(file.read(0, 8).readBigUInt64LE());
  const { __metadata__, ...tensors }: Header = JSON.parse(file.read(8, headerLength).toString());
  return Object.entries(tensors).map(([name, { dtype, data_offsets }]) => {
    const [start, end] = data_offsets;
    return [name, { dtype, start: 8 + headerLength + start, bytes: end - start }];
  });
}
