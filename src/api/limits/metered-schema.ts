import {
  defaultFieldResolver,
  type GraphQLField,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isListType,
  isObjectType,
} from "graphql";
import type { Meter } from "./meter.ts";
import { CHARACTERS_SENT, CHARACTERS_WORKED_ON, priceOf, priceOfValue } from "./prices.ts";

type Field = GraphQLField<unknown, { meter: Meter }>;

/** About as many fields as are asked of one item of a list. */
const ITEM_COST = 25;

/** Makes each field pay the request's meter, and lets a long list out over several turns of the event loop. */
export function metered(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap())) {
    // Introspection's types are shared with every other schema in the process.
    if (!isObjectType(type) || type.name.startsWith("__")) continue;
    for (const field of Object.values(type.getFields())) meterField(field, type.name);
  }
  return schema;
}

function meterField(field: Field, typeName: string): void {
  const { resolve = defaultFieldResolver } = field;
  const price = priceOf(typeName, field.name);
  const isRoot = typeName === "Query" || typeName === "Mutation";
  const settle = settlerFor(field);
  field.resolve = (parent, args, context, info) => {
    const { meter } = context;
    meter.charge(isRoot ? price + priceOfValue(args, CHARACTERS_WORKED_ON) : price);
    const value = resolve(parent, args, context, info);
    if (!settle) return value;
    return value instanceof Promise ? value.then((known) => settle(known, meter)) : settle(value, meter);
  };
}

/** What is left to do once a field's value is known. */
function settlerFor({ type }: Field): ((value: unknown, meter: Meter) => unknown) | undefined {
  const named = getNamedType(type);
  if (["String", "JSON"].includes(named.name)) {
    return (value, meter) => {
      meter.charge(priceOfValue(value, CHARACTERS_SENT) - 1);
      return value;
    };
  }
  // Items that hold only scalars, such as a score's contributions, are too cheap to pace.
  const hasDeepItems =
    isListType(getNullableType(type)) &&
    isObjectType(named) &&
    Object.values(named.getFields()).some((inner) => isObjectType(getNamedType(inner.type)));
  if (!hasDeepItems) return undefined;
  return (items, meter) =>
    (items as unknown[] | undefined)?.map((item) => meter.turnFor(ITEM_COST)?.then(() => item) ?? item);
}
