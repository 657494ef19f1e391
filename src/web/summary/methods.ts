import type { Method } from "../generated/operations.ts";
import type { ParameterName } from "../parts/parameters.ts";

interface MethodFacts {
  label: string;
  about: string;
  /** What else decides, besides a sentence's own qualities. */
  caveat?: string;
  needsModel?: boolean;
  takesQuery?: boolean;
  parameters?: ParameterName[];
}

const ALL: ParameterName[] = ["beta", "gamma", "lambda"];
const COVERING = {
  caveat: "It also matters how much a sentence adds to the rest of the summary, and whether it is clear there.",
  takesQuery: true,
  parameters: ALL,
};

/** A test holds these to what the server does. */
export const METHODS: Record<Method, MethodFacts> = {
  COVERAGE: {
    label: "Coverage",
    about: "Covers the main points, in sentences that read well together.",
    needsModel: true,
    ...COVERING,
  },
  LEXICAL_COVERAGE: {
    label: "Lexical coverage",
    about: "Coverage by words alone, with no model.",
    ...COVERING,
  },
  HYBRID_MMR: {
    label: "Hybrid Rank-MMR",
    about: "Picks by meaning, position and centrality, less a penalty for repeats.",
    caveat: "A sentence also loses by being like one that is already in the summary.",
    needsModel: true,
    parameters: ALL,
  },
  HYBRID_RANK: {
    label: "Hybrid Rank",
    about: "Ranks whole sets of sentences by meaning, position and centrality.",
    needsModel: true,
    parameters: ["beta", "gamma"],
  },
  MATCHSUM: { label: "MatchSum", about: "Ranks whole sets of sentences by meaning alone.", needsModel: true },
  BERTSUM: { label: "BertSum", about: "The sentences nearest the overall meaning.", needsModel: true },
  PACSUM: { label: "PacSum", about: "Favours sentences whose words later ones take up." },
  LEXRANK: { label: "LexRank", about: "PageRank over the likeness of sentences." },
  TEXTRANK: { label: "TextRank", about: "PageRank over the words that sentences share." },
  LEAD: { label: "Lead", about: "The first sentences." },
  LEAD_EACH: { label: "Lead of each", about: "Each document's first sentence, then its second, and so on." },
  RANDOM: { label: "Random", about: "Sentences drawn by lot." },
};

export const METHOD_NAMES = Object.keys(METHODS) as Method[];
