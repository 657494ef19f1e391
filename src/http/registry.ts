import { collectDefaultMetrics, Registry } from "prom-client";

/** A registry that holds the process's own metrics, and a function that gives the options of one more. */
export function createRegistry(prefix: string) {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const metric = (name: string, help: string, ...labelNames: string[]) => ({
    name: `${prefix}_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  return { registry, metric };
}
