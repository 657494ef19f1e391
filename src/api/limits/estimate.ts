import { type GraphQLNamedType, getNamedType, isObjectType, valueFromASTUntyped } from "graphql";
import type { Limits } from "./limits.ts";
import type { OutlinedField } from "./outline.ts";
import { CHARACTERS_WORKED_ON, INTROSPECTION, priceOf, priceOfValue, tooCostly } from "./prices.ts";

/** A page whose size is not given is taken to hold an article's sentences, or the default number of rows. */
const USUAL_PAGE = 50;

/** Refuses, before anything runs, an operation whose arguments and page sizes already pass the limit on cost. */
export function checkEstimate(
  fields: OutlinedField[],
  root: GraphQLNamedType | null | undefined,
  variables: Record<string, unknown>,
  limits: Limits,
): void {
  let cost = 0;
  const spend = (more: number) => {
    cost += more;
    if (cost > limits.cost) throw tooCostly(limits);
  };
  const add = (some: OutlinedField[], type: typeof root, times: number, pageSize: number) => {
    for (const { node, children } of some) {
      const name = node.name.value;
      const field = isObjectType(type) && type.getFields()[name];
      if (!field) {
        spend(name === "__typename" ? times : INTROSPECTION);
        add(children, undefined, times, 1);
        continue;
      }
      const given = new Map(
        node.arguments?.map(({ name, value }) => [name.value, valueFromASTUntyped(value, variables)]),
      );
      const input = given.size > 0 ? priceOfValue([...given.values()], CHARACTERS_WORKED_ON) : 0;
      spend(times * (priceOf(type.name, name) + input));

      const first = given.get("first");
      // Under a page of none, measuring a large argument again and again would be free.
      const size = typeof first === "number" ? Math.max(1, first) : USUAL_PAGE;
      const inner = getNamedType(field.type);
      const isPlainPage = !inner.name.endsWith("Connection") && given.has("first");
      add(children, inner, times * (name === "nodes" ? pageSize : isPlainPage ? size : 1), size);
    }
  };
  add(fields, root, 1, 1);
}
