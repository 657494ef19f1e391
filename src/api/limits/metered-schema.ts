import { defaultFieldResolver, type GraphQLField, type GraphQLSchema, getNamedType, isObjectType } from "graphql";
import type { Meter } from "./meter.ts";
import { CHARACTERS_SENT, extraPriceOf, priceOf, priceOfValue } from "./prices.ts";
import type { Query } from "./read-query.ts";

export interface Metered {
  meter: Meter;
  /** Absent if the request has none, which Apollo then says. */
  query?: Query;
}

type Field = GraphQLField<unknown, Metered>;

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
  const extra = extraPriceOf(typeName, field.name);
  const settle = settlerFor(field);
  field.resolve = (parent, args, context, info) => {
    context.meter.charge(price + (extra?.(parent, args) ?? 0));
    const value = resolve(parent, args, context, info);
    if (!settle) return value;
    return value instanceof Promise ? value.then((known) => settle(known, context)) : settle(value, context);
  };
}

/** What is left to do once a field's value is known. */
function settlerFor({ type }: Field): ((value: unknown, context: Metered) => unknown) | undefined {
  const named = getNamedType(type);
  if (["String", "JSON"].includes(named.name)) {
    return (value, { meter }) => {
      meter.charge(priceOfValue(value, CHARACTERS_SENT) - 1);
      return value;
    };
  }
  if (!isObjectType(named)) return undefined;
  // Items that hold only scalars, such as a score's contributions, are too cheap to pace.
  const isDeep = Object.values(named.getFields()).some((inner) => isObjectType(getNamedType(inner.type)));
  return (value, { meter, query }) => {
    const objectPrice = query?.objectPrice ?? 0;
    meter.charge(Array.isArray(value) ? value.length * (1 + objectPrice) : objectPrice);
    if (!isDeep || !Array.isArray(value)) return value;
    return value.map((item) => meter.turnFor(ITEM_COST)?.then(() => item) ?? item);
  };
}
