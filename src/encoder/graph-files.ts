// What a prepared model's folder holds, and what it is made from.
export const GRAPH_FILE = "model.onnx";
export const WEIGHTS_FILE = "weights.bin";
export const TOKENIZER_FILES = ["tokenizer.json", "tokenizer_config.json"] as const;
export const FAST_BPE_FILES = ["vocab.txt", "bpe.codes"] as const;
/** In order of preference. */
export const CHECKPOINT_FILES = ["model.safetensors", "pytorch_model.bin"] as const;

/** The file that the graph is written from. A model that runs its own ONNX file has none. */
export const checkpointOf = ({ files }: { files: object }) => CHECKPOINT_FILES.find((name) => name in files);

/** The exit code of a process whose weights were written to while it ran. */
export const WEIGHTS_CHANGED = 75;
