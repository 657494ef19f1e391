import type { Engine } from "../engine/index.ts";

export interface Context {
  engine: Engine;
}
