import type { EstimateFragment } from "../generated/operations.ts";
import { counted } from "./format.ts";

export type ParameterName = keyof typeof PARAMETERS;

export const PARAMETERS = {
  beta: { symbol: "β", label: "Position", meaning: "How much coming early counts." },
  gamma: { symbol: "γ", label: "Agreement", meaning: "How much agreeing with other sentences counts." },
  lambda: { symbol: "λ", label: "Variety", meaning: "How much repeating a pick is penalized." },
};

export const PARAMETER_NAMES = Object.keys(PARAMETERS) as ParameterName[];

export function originOf({ source, clusters }: EstimateFragment): string {
  if (source === "CORPUS") return `Estimated from the corpus's ${counted(clusters, "cluster")}, and the defaults.`;
  return source === "INPUT" ? "Estimated from this text, and the defaults." : "Starting from the defaults.";
}
