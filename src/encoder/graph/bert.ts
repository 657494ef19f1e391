import { firstPositionOf } from "../model/architecture.ts";
import type { Outliers, Pooling } from "../model/manifests.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { toHalf } from "./half.ts";
import { LINEAR, type Linear, withOutliersMoved } from "./linear.ts";
import { FLOAT, INT64, type OnnxWriter } from "./onnx-writer.ts";

/** The fields of config.json that shape the graph. */
export interface BertConfig {
  model_type: string;
  hidden_size: number;
  intermediate_size: number;
  num_hidden_layers: number;
  num_attention_heads: number;
  layer_norm_eps: number;
}

interface GraphStyle {
  pooling?: Pooling;
  /** It also takes each token's type, in `types`, and a row's vector is its one logit. */
  reranker?: boolean;
  /** In fp16, and only of operators that CUDA runs without waiting for the host. */
  forGpu?: boolean;
  outliers?: Outliers;
}

/** BERT, RoBERTa or XLM-R in fused operators: `ids` and `mask` in, unit `vectors` out. */
export function writeBertGraph(
  graph: OnnxWriter,
  config: BertConfig,
  checkpoint: Pick<Checkpoint, "read">,
  linear: Linear,
  { pooling = "mean", reranker = false, forGpu = false, outliers }: GraphStyle = {},
): void {
  const width = config.hidden_size;
  const epsilon = { float: config.layer_norm_eps };
  const floats = (values: Float32Array, shape?: number[]) => graph.constant(forGpu ? toHalf(values) : values, shape);
  const constant = (name: string) => floats(checkpoint.read(name));
  const table = (rows: Float32Array) => floats(rows, [rows.length / width, width]);
  const norm = (name: string) => [constant(`${name}.LayerNorm.weight`), constant(`${name}.LayerNorm.bias`)];

  const { pack, unpack } = forGpu ? PADDED : packing(graph, width);
  const fromStates = outliers ? withOutliersMoved(linear, outliers) : linear;

  function embed(): string[] {
    // An encoder's tokens are all of type 0, so that row is folded into the positions.
    const type = checkpoint.read("embeddings.token_type_embeddings.weight");
    const positions = checkpoint
      .read("embeddings.position_embeddings.weight")
      .subarray(firstPositionOf(config.model_type) * width)
      .map((value, at) => (reranker ? value : value + type[at % width]));
    const words = table(checkpoint.read("embeddings.word_embeddings.weight"));
    const [types, typeTable] = reranker ? ["types", table(type)] : ["", ""];
    const inputs = ["ids", types, words, table(positions), typeTable, ...norm("embeddings"), "mask"];
    return graph.nodes("com.microsoft:EmbedLayerNormalization", inputs, { epsilon }, 2);
  }

  function attend(name: string, states: string, lengths: string): string {
    const merged = (part: string) =>
      concatenate(["query", "key", "value"].map((role) => checkpoint.read(`${name}.${role}.${part}`)));
    const parts = graph.nodes(
      "Split",
      [unpack(fromStates(graph, states, merged("weight"), width))],
      { axis: -1, num_outputs: 3 },
      3,
    );
    const inputs = [...parts, floats(merged("bias")), lengths];
    return graph.node("com.microsoft:MultiHeadAttention", inputs, { num_heads: config.num_attention_heads });
  }

  function expand(name: string, states: string): string {
    const product = fromStates(graph, states, checkpoint.read(`${name}.dense.weight`), width);
    return graph.node("com.microsoft:BiasGelu", [product, constant(`${name}.dense.bias`)]);
  }

  function projectAndAdd(name: string, input: string, inputs: number, skipped: string): string {
    const product = linear(graph, input, checkpoint.read(`${name}.dense.weight`), inputs);
    const bias = constant(`${name}.dense.bias`);
    if (forGpu)
      return graph.node("com.microsoft:SkipLayerNormalization", [product, skipped, ...norm(name), bias], { epsilon });
    // On a CPU that operator takes about five times as long as these three.
    const sum = graph.node("Add", [graph.node("Add", [product, bias]), skipped]);
    return graph.node("LayerNormalization", [sum, ...norm(name)], { epsilon });
  }

  const firstToken = (rows: string) => graph.node("Gather", [rows, graph.constant(BigInt64Array.of(0n))], { axis: 1 });

  const [embedded, lengths] = embed();
  let states = pack(embedded);
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    const name = `encoder.layer.${layer}`;
    const attended = attend(`${name}.attention.self`, states, lengths);
    // A reranker reads only the first token's last state, so the rest of its last layer skips the other tokens.
    const isFirstEnough = reranker && layer === config.num_hidden_layers - 1;
    const [input, skipped] = isFirstEnough
      ? [firstToken(attended), firstToken(unpack(states))]
      : [pack(attended), states];
    states = projectAndAdd(`${name}.attention.output`, input, width, skipped);
    states = projectAndAdd(`${name}.output`, expand(`${name}.intermediate`, states), config.intermediate_size, states);
  }
  const from = reranker
    ? writeClassifier(graph, states, config, checkpoint, forGpu)
    : writePooling(graph, unpack(states), pooling, forGpu);
  graph.finish(["ids", "mask", ...(reranker ? ["types"] : [])], { name: "vectors", from });
}

/** From each row's first token to its logit. It is little work, and so is in fp32 at any precision. */
function writeClassifier(
  graph: OnnxWriter,
  firstStates: string,
  { model_type, hidden_size }: BertConfig,
  checkpoint: Pick<Checkpoint, "read">,
  forGpu: boolean,
): string {
  const dense = (name: string, input: string) => {
    const product = LINEAR.fp32(graph, input, checkpoint.read(`${name}.weight`), hidden_size);
    return graph.node("Add", [product, graph.constant(checkpoint.read(`${name}.bias`))]);
  };
  const [hidden, output] =
    model_type === "bert" ? ["pooler.dense", "classifier"] : ["classifier.dense", "classifier.out_proj"];
  const states = graph.node("Flatten", [forGpu ? graph.node("Cast", [firstStates], { to: FLOAT }) : firstStates]);
  return dense(output, graph.node("Tanh", [dense(hidden, states)]));
}

/** Packing would have the host wait for the GPU to count the tokens, and sorted batches have little padding. */
const PADDED = { pack: (rows: string) => rows, unpack: (rows: string) => rows };

/** Only attention needs a row for each sentence. Everything else runs on one list of tokens, with no padding. */
function packing(graph: OnnxWriter, width: number) {
  const integers = (...values: number[]) => graph.constant(BigInt64Array.from(values, BigInt));
  const scalar = (value: bigint) => graph.constant(BigInt64Array.of(value), []);
  const isReal = graph.node("Cast", [graph.node("Reshape", ["mask", integers(-1)])], { to: INT64 });
  const realSlots = graph.node("Reshape", [graph.node("NonZero", [isReal]), integers(-1)]);
  // A padding slot gets the token before it, which the mask then hides.
  const tokenAt = graph.node("Sub", [graph.node("CumSum", [isReal, scalar(0n)]), scalar(1n)]);
  const tokenAtSlot = graph.node("Reshape", [tokenAt, graph.node("Shape", ["mask"])]);
  return {
    pack: (rows: string) => graph.node("Gather", [graph.node("Reshape", [rows, integers(-1, width)]), realSlots]),
    unpack: (tokens: string) => graph.node("Gather", [tokens, tokenAtSlot]),
  };
}

function concatenate(parts: Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.length * parts[0].length);
  for (const [at, part] of parts.entries()) whole.set(part, at * part.length);
  return whole;
}

/** From each sentence's row of token states to one vector of unit length, in fp32 whatever the states are in. */
function writePooling(graph: OnnxWriter, tokenStates: string, pooling: Pooling, forGpu: boolean): string {
  const states = forGpu ? graph.node("Cast", [tokenStates], { to: FLOAT }) : tokenStates;
  const axis = (index: bigint) => graph.constant(BigInt64Array.of(index));
  const scalar = (value: number) => graph.constant(Float32Array.of(value), []);
  const mask = (at: bigint) => graph.node("Unsqueeze", [graph.node("Cast", ["mask"], { to: FLOAT }), axis(at)]);

  const pooled = {
    // The sum of the unmasked tokens points the same way as their mean.
    mean: () => graph.node("Squeeze", [graph.node("MatMul", [mask(1n), states]), axis(1n)]),
    cls: () => graph.node("Gather", [states, graph.constant(BigInt64Array.of(0n), [])], { axis: 1 }),
    max() {
      const penalty = graph.node("Mul", [graph.node("Sub", [mask(2n), scalar(1)]), scalar(1e9)]);
      return graph.node("ReduceMax", [graph.node("Add", [states, penalty]), axis(1n)], { keepdims: 0 });
    },
  }[pooling]();

  // ONNX Runtime's table of CUDA kernels lacks LpNormalization.
  if (forGpu) return graph.node("Div", [pooled, graph.node("ReduceL2", [pooled, axis(1n)])]);
  return graph.node("LpNormalization", [pooled], { axis: -1, p: 2 });
}
