import { messageOf } from "../../lib/errors.ts";
import type { TensorPlace, WeightsFile } from "./weights.ts";

type StorageId = [tag: "storage", type: string, key: string];
type TensorArguments = [storage: StorageId, offset: number, shape: number[], strides: number[]];

const STORAGES: Record<string, { dtype: string; width: number }> = {
  "torch.FloatStorage": { dtype: "F32", width: 4 },
  "torch.HalfStorage": { dtype: "F16", width: 2 },
  "torch.BFloat16Storage": { dtype: "BF16", width: 2 },
  "torch.LongStorage": { dtype: "I64", width: 8 },
};
/** The pickles at the start of a file in the older format take some tens of kilobytes. */
const HEAD_BYTES = 2 ** 22;

/** A state dictionary from torch.save, in either of its formats. PhoBERT is published as one. */
export function indexPytorch(file: WeightsFile): [string, TensorPlace][] {
  try {
    const { tensors, starts } = file.read(0, 2).toString() === "PK" ? readArchive(file) : readOlderFormat(file);
    return tensors.map(([name, tensor]) => [name, placeOf(tensor, starts)]);
  } catch (error) {
    throw new Error(`its PyTorch weights cannot be read (${messageOf(error)}); save them as model.safetensors`);
  }
}

/** Since PyTorch 1.6: a pickle, and a file for each storage. */
function readArchive(file: WeightsFile) {
  const entries = [...indexZip(file)];
  const pickle = entries.find(([name]) => name.endsWith("/data.pkl"))?.[1];
  if (!pickle) throw new Error("its archive lacks data.pkl");
  return {
    tensors: tensorsIn(readPickle(file.read(pickle.start, pickle.bytes), 0).value),
    starts: new Map(entries.map(([name, { start }]) => [name.replace(/^.*\/data\//, ""), start])),
  };
}

/** Three pickles about the writer, the dictionary, the storages' keys, and then each storage after its length. */
function readOlderFormat(file: WeightsFile) {
  const head = file.read(0, Math.min(HEAD_BYTES, file.size));
  let at = 0;
  const [, , , dictionary, keys] = Array.from({ length: 5 }, () => {
    const { value, end } = readPickle(head, at);
    at = end;
    return value;
  });
  const tensors = tensorsIn(dictionary);
  const types = new Map(tensors.map(([, [[, type, key]]]) => [key, type]));
  const starts = new Map<string, number>();
  for (const key of keys as string[]) {
    starts.set(key, at + 8);
    at += 8 + Number(file.read(at, 8).readBigUInt64LE()) * storageOf(types.get(key)).width;
  }
  return { tensors, starts };
}

function tensorsIn(dictionary: unknown): [string, TensorArguments][] {
  if (!(dictionary instanceof Map)) throw new Error("it is not a state dictionary");
  return [...dictionary].map(([name, value]) => {
    const tensor = value instanceof Call && value.name === "torch._utils._rebuild_parameter" ? value.args[0] : value;
    if (!(tensor instanceof Call && tensor.name === "torch._utils._rebuild_tensor_v2"))
      throw new Error(`${name} is not a tensor`);
    return [name, tensor.args as TensorArguments];
  });
}

function placeOf([[, type, key], offset, shape, strides]: TensorArguments, starts: Map<string, number>): TensorPlace {
  const { dtype, width } = storageOf(type);
  const start = starts.get(key);
  if (start === undefined) throw new Error(`it lacks the storage ${key}`);
  const place = { dtype, start: start + offset * width, bytes: product(shape) * width };
  if (shape.every((size, axis) => size === 1 || strides[axis] === product(shape.slice(axis + 1)))) return place;
  // Matrices that came from TensorFlow were transposed without being copied.
  if (shape.length === 2 && strides[0] === 1 && strides[1] === shape[0]) return { ...place, columnHeight: shape[0] };
  throw new Error("a tensor is not contiguous");
}

function storageOf(type = "storage of no tensor") {
  if (!STORAGES[type]) throw new Error(`it has a ${type}`);
  return STORAGES[type];
}

function product(sizes: number[]): number {
  return sizes.reduce((total, size) => total * size, 1);
}

const END_RECORD_BYTES = 22;

/** Where each entry of a zip archive lies. It reads what torch.save writes under 4 GB: no compression, no comment. */
function indexZip(file: WeightsFile): Map<string, { start: number; bytes: number }> {
  const end = file.read(file.size - END_RECORD_BYTES, END_RECORD_BYTES);
  if (end.toString("latin1", 0, 4) !== "PK\x05\x06") throw new Error("its archive is cut off");
  const directory = file.read(end.readUInt32LE(16), end.readUInt32LE(12));
  const entries = new Map<string, { start: number; bytes: number }>();
  for (let at = 0; at < directory.length; ) {
    const [method, nameBytes, extraBytes, commentBytes] = [10, 28, 30, 32].map((field) =>
      directory.readUInt16LE(at + field),
    );
    if (method !== 0) throw new Error("its archive is compressed");
    const headerStart = directory.readUInt32LE(at + 42);
    const header = file.read(headerStart, 30);
    entries.set(directory.toString("utf8", at + 46, at + 46 + nameBytes), {
      start: headerStart + 30 + header.readUInt16LE(26) + header.readUInt16LE(28),
      bytes: directory.readUInt32LE(at + 24),
    });
    at += 46 + nameBytes + extraBytes + commentBytes;
  }
  return entries;
}

/** A call that a pickle asks for. It is recorded, and never made. */
class Call {
  constructor(
    readonly name: string,
    readonly args: unknown[],
  ) {}
}

/**
 * Reads one pickle of protocol 2, as torch.save writes it, into plain data: nothing that it names is run. Tuples and
 * lists become arrays, dictionaries Maps, and classes their names. Python's pickletools describes the opcodes.
 */
function readPickle(bytes: Buffer, start: number): { value: unknown; end: number } {
  const stack: unknown[] = [];
  const marks: number[] = [];
  const memo = new Map<number, unknown>();
  let at = start;

  function take(length: number): Buffer {
    if (at + length > bytes.length) throw new Error("its pickle ends early");
    at += length;
    return bytes.subarray(at - length, at);
  }
  const unsigned = (length: number) => take(length).readUIntLE(0, length);
  const text = (lengthBytes: number) => take(unsigned(lengthBytes)).toString();
  const line = () =>
    take(bytes.indexOf("\n", at) + 1 - at)
      .toString()
      .trim();
  // Only the magic number is too long to be exact, and its value is not used.
  const long = () => take(unsigned(1)).reduceRight((value, byte) => value * 256 + byte, 0);
  const push = (value: unknown) => stack.push(value);
  const sinceMark = () => stack.splice(marks.pop() ?? 0);
  const append = (items: unknown[]) => (stack.at(-1) as unknown[]).push(...items);
  function setItems(items: unknown[]): void {
    for (let key = 0; key < items.length; key += 2)
      (stack.at(-1) as Map<unknown, unknown>).set(items[key], items[key + 1]);
  }
  function reduce(): void {
    const [name, args] = stack.splice(-2) as [string, unknown[]];
    push(name === "collections.OrderedDict" ? new Map() : new Call(name, args));
  }

  const opcodes: Record<string, () => unknown> = {
    "\x80": () => take(1),
    "(": () => marks.push(stack.length),
    N: () => push(null),
    "\x88": () => push(true),
    "\x89": () => push(false),
    K: () => push(unsigned(1)),
    M: () => push(unsigned(2)),
    J: () => push(take(4).readInt32LE()),
    "\x8a": () => push(long()),
    G: () => push(take(8).readDoubleBE()),
    U: () => push(text(1)),
    X: () => push(text(4)),
    c: () => push(`${line()}.${line()}`),
    ")": () => push([]),
    "\x85": () => push(stack.splice(-1)),
    "\x86": () => push(stack.splice(-2)),
    "\x87": () => push(stack.splice(-3)),
    t: () => push(sinceMark()),
    "]": () => push([]),
    a: () => append(stack.splice(-1)),
    e: () => append(sinceMark()),
    "}": () => push(new Map()),
    s: () => setItems(stack.splice(-2)),
    u: () => setItems(sinceMark()),
    q: () => memo.set(unsigned(1), stack.at(-1)),
    r: () => memo.set(unsigned(4), stack.at(-1)),
    h: () => push(memo.get(unsigned(1))),
    j: () => push(memo.get(unsigned(4))),
    R: reduce,
    // An object's attributes, which a state dictionary has no use for.
    b: () => stack.pop(),
    // A persistent id stands for itself.
    Q: () => {},
  };

  for (;;) {
    const code = take(1).toString("latin1");
    if (code === ".") return { value: stack.pop(), end: at };
    if (!opcodes[code]) throw new Error(`its pickle has the opcode 0x${code.charCodeAt(0).toString(16)}`);
    opcodes[code]();
  }
}
