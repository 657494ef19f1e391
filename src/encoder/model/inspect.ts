import { readFile } from "node:fs/promises";
import { z } from "zod";
import { messageOf } from "../../lib/errors.ts";
import { CHECKPOINT_FILES, FAST_BPE_FILES, GRAPH_FILE, TOKENIZER_FILES } from "../graph/files.ts";
import { configSchema, firstPositionOf, type ModelConfig, misfitOf } from "./architecture.ts";
import { POOLINGS, type Pooling } from "./manifests.ts";

const tokenizerSchema = z.object({ tokenizer_class: z.string().nullish(), model_max_length: z.number().nullish() });

const OWN_GRAPHS = [`onnx/${GRAPH_FILE}`, GRAPH_FILE];
/** For a model that states none. A tokenizer with no limit has one of 10³⁰. */
const USUAL_TOKEN_LIMIT = 512;
const NO_LIMIT = 1e9;
/** As in the manifest of phobert-base, for a copy of it or its larger sibling. */
const PHOBERT_PRIOR = 0.75;

/** Works out from a model's small files how to run it, and which files that takes. It throws if there is no way. */
export async function inspectModel(source: ModelSource) {
  const config = await readJson(source, "config.json", configSchema);
  const tokenizerConfig = await readJson(source, "tokenizer_config.json", tokenizerSchema);
  const { tokenLimit: declaredLimit, ...declared } = await readDeclarations(source);
  const { ownGraph, graphFiles } = chooseGraph(source, config);

  const isPhobert = /^Phobert/.test(tokenizerConfig.tokenizer_class ?? config.tokenizer_class ?? "");
  const lacking = (isPhobert ? FAST_BPE_FILES : ["tokenizer.json"]).find((file) => !source.files.includes(file));
  if (lacking) throw new Error(`it has no ${lacking}`);
  const tokenizerFiles = (isPhobert ? FAST_BPE_FILES : TOKENIZER_FILES).filter((file) => source.files.includes(file));

  const dimensions = config.hidden_size ?? config.dim ?? config.d_model ?? config.n_embd;
  if (!dimensions) throw new Error("its config.json has no hidden_size");
  const positions = (config.max_position_embeddings ?? NO_LIMIT) - firstPositionOf(config.model_type);
  const tokenLimit = Math.min(declaredLimit ?? tokenizerConfig.model_max_length ?? NO_LIMIT, positions);

  const traits = {
    repository: source.name,
    dimensions,
    tokenLimit: tokenLimit < NO_LIMIT / 2 ? tokenLimit : USUAL_TOKEN_LIMIT,
    poolSimilarityPrior: isPhobert && !source.files.includes("modules.json") ? PHOBERT_PRIOR : undefined,
    ...declared,
    tokenizer: isPhobert ? ("phobert" as const) : undefined,
    ownGraph,
  };
  return { traits, needed: ["config.json", ...tokenizerFiles, ...graphFiles] };
}

function chooseGraph({ files }: ModelSource, config: ModelConfig): { ownGraph?: string; graphFiles: string[] } {
  const misfit = misfitOf(config);
  const weights = CHECKPOINT_FILES.find((file) => files.includes(file));
  if (weights && !misfit) return { graphFiles: [weights] };
  const ownGraph = OWN_GRAPHS.find((file) => files.includes(file));
  if (!ownGraph) {
    const problem = misfit ?? `it has no ${CHECKPOINT_FILES.join(" or ")}`;
    throw new Error(`${problem}, so it needs an ONNX file of its own at ${OWN_GRAPHS.join(" or ")}, and has none`);
  }
  // A large graph keeps its weights beside it.
  const weightFiles = [`${ownGraph}_data`, `${ownGraph}.data`].filter((file) => files.includes(file));
  return { ownGraph, graphFiles: [ownGraph, ...weightFiles] };
}

const modulesSchema = z.array(z.object({ type: z.string(), path: z.string().regex(/^[\w-]*$/) }));
const poolingSchema = z.looseObject({
  pooling_mode: z.union([z.string(), z.array(z.string())]).optional(),
  include_prompt: z.boolean().default(true),
});
const transformerSchema = z.object({
  max_seq_length: z.number().int().min(2).nullish(),
  do_lower_case: z.boolean().default(false),
});
const promptsSchema = z.object({
  prompts: z.record(z.string(), z.string().nullable()).default({}),
  default_prompt_name: z.string().nullish(),
});

/** Their cards ask for this prefix in symmetric tasks, but their files do not. */
const E5_MODELS = /^intfloat\/(multilingual-)?e5-(small|base|large)(-v2|-unsupervised)?$/;

/** What a model's sentence-transformers files ask for. With none of them, that is the mean of the text's tokens. */
async function readDeclarations(source: ModelSource) {
  const pooling = await readJson(source, await findPoolingFile(source), poolingSchema);
  const transformer = await readJson(source, "sentence_bert_config.json", transformerSchema);
  const declaredPrefix = prefixIn(await readJson(source, "config_sentence_transformers.json", promptsSchema));
  const prefix = declaredPrefix || (E5_MODELS.test(source.name) ? "query: " : "");
  if (prefix && !pooling.include_prompt)
    throw new Error("it leaves its prefix out of the pooling, which gistql cannot do");
  return {
    pooling: modeIn(pooling),
    prefix,
    lowerCase: transformer.do_lower_case,
    tokenLimit: transformer.max_seq_length,
  };
}

async function findPoolingFile(source: ModelSource): Promise<string> {
  let file = "1_Pooling/config.json";
  for (const { type, path } of await readJson(source, "modules.json", modulesSchema, [])) {
    const kind = type.replace(/^sentence_transformers\..*\./, "");
    if (kind === "Pooling") {
      file = `${path}/config.json`;
      if (!source.files.includes(file)) throw new Error(`it has no ${file}`);
    } else if (kind !== "Normalize" && kind !== "Transformer") {
      throw new Error(`it has a ${kind} module, and gistql runs only Transformer, Pooling and Normalize`);
    }
  }
  return file;
}

/** Older files have a flag for each mode, such as pooling_mode_cls_token. */
function modeIn(config: z.infer<typeof poolingSchema>): Pooling {
  const flagged = Object.keys(config)
    .filter((key) => key.startsWith("pooling_mode_") && config[key])
    .map((key) => key.replace(/^pooling_mode_|_tokens?$/g, ""));
  const mode = [config.pooling_mode ?? flagged].flat().join(" and ") || "mean";
  // Dividing by the root of the length changes only the vector's length.
  const known = POOLINGS.find((pooling) => pooling === mode.replace(/_sqrt_len(_tokens)?$/, ""));
  if (!known) throw new Error(`its pooling is ${mode}, but expected one of ${POOLINGS.join(", ")}`);
  return known;
}

/** Sentences are compared with one another. A model that prefixes both sides of a search takes the query's for that. */
function prefixIn({ prompts, default_prompt_name }: z.infer<typeof promptsSchema>): string | null | undefined {
  if (default_prompt_name) return prompts[default_prompt_name];
  return (prompts.document || prompts.passage) && prompts.query;
}

/** A repository at one commit, or a folder. */
interface ModelSource {
  /** The model's name. */
  name: string;
  /** Its files' paths, with forward slashes. */
  files: string[];
  /** Where one of those is on this machine, having been fetched if need be. */
  locate(file: string): Promise<string>;
}

/** A file that the source lacks reads as the given value. */
async function readJson<Value>(
  source: ModelSource,
  file: string,
  schema: z.ZodType<Value>,
  absent: unknown = {},
): Promise<Value> {
  const text = source.files.includes(file) ? await readFile(await source.locate(file), "utf8") : undefined;
  let json: unknown;
  try {
    json = text === undefined ? absent : JSON.parse(text);
  } catch (error) {
    throw new Error(`its ${file} is not JSON: ${messageOf(error)}`);
  }
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new Error(text === undefined ? `it has no ${file}` : `its ${file} is faulty at ${path.join(".")}: ${message}`);
}
