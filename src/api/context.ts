import type { Caller } from "../engine/caller.ts";
import type { Engine, Store } from "../engine/index.ts";

export interface Context {
  engine: Engine;
  store: Store;
  caller?: Caller;
}
