import { z } from "zod";

const size = z.number().int().positive().optional();

/** The fields of config.json that decide how a model is run. */
export const configSchema = z.object({
  model_type: z.string(),
  hidden_size: size,
  dim: size,
  d_model: size,
  n_embd: size,
  max_position_embeddings: size,
  hidden_act: z.string().default("gelu"),
  position_embedding_type: z.string().nullish(),
  pad_token_id: z.number().nullish(),
  is_decoder: z.boolean().nullish(),
  auto_map: z.unknown().optional(),
  tokenizer_class: z.string().nullish(),
});
export type ModelConfig = z.infer<typeof configSchema>;

const WRITTEN_TYPES = ["bert", "roberta", "xlm-roberta"];
/** These models keep the first rows of their position table for padding. */
const TYPES_FROM_POSITION_TWO = ["roberta", "xlm-roberta", "camembert", "mpnet"];

export function firstPositionOf(modelType: string): number {
  return TYPES_FROM_POSITION_TWO.includes(modelType) ? 2 : 0;
}

/** Why the graph that gistql writes would give wrong vectors for this model, if it would. */
export function misfitOf(config: ModelConfig): string | undefined {
  const { model_type, hidden_act, pad_token_id } = config;
  const positions = config.position_embedding_type ?? "absolute";
  if (!WRITTEN_TYPES.includes(model_type)) return `its model_type is ${model_type}, not ${WRITTEN_TYPES.join(" or ")}`;
  if (hidden_act !== "gelu") return `its hidden_act is ${hidden_act}, not gelu`;
  if (positions !== "absolute") return `its position_embedding_type is ${positions}, not absolute`;
  if (config.is_decoder) return "it is a decoder";
  if (config.auto_map) return "it brings its own Python code (auto_map)";
  // RoBERTa counts positions from the padding token's id.
  if (firstPositionOf(model_type) && (pad_token_id ?? 1) !== 1) return `its pad_token_id is ${pad_token_id}, not 1`;
  return undefined;
}
