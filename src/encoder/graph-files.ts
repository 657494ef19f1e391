// What a prepared model's folder holds.
export const GRAPH_FILE = "model.onnx";
export const WEIGHTS_FILE = "weights.bin";
export const TOKENIZER_FILES = ["tokenizer.json", "tokenizer_config.json"] as const;
