import { readFileSync } from "node:fs";
import { buildSchema, isEnumType, isInputObjectType, isListType, isNonNullType } from "graphql";
import { expect, it } from "vitest";
import { z } from "zod";
import { optionsSchema } from "../../src/engine/options.ts";

const SCALARS = { integer: "Int", number: "Float", string: "String", boolean: "Boolean" };

const mapFields = (fields, describe) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, describe(field, name)]));

function fromGraphql(type) {
  if (isNonNullType(type)) return fromGraphql(type.ofType);
  if (isListType(type)) return [fromGraphql(type.ofType)];
  if (isEnumType(type)) return new Set(type.getValues().map(({ name }) => name));
  if (!isInputObjectType(type)) return type.name;
  return mapFields(type.getFields(), (field) => ({
    type: fromGraphql(field.type),
    isRequired: isNonNullType(field.type),
    default: field.defaultValue,
  }));
}

function fromZod({ type, items, enum: choices, properties, required = [] }) {
  if (items) return [fromZod(items)];
  if (choices) return new Set(choices);
  if (!properties) return SCALARS[type];
  return mapFields(properties, (field, name) => ({
    type: fromZod(field),
    isRequired: required.includes(name),
    default: field.default,
  }));
}

it("has the engine's options in schema.graphql, with the same names, types, choices and defaults", () => {
  const written = buildSchema(readFileSync("schema.graphql", "utf8")).getType("SummaryOptions");
  expect(fromGraphql(written)).toEqual(fromZod(z.toJSONSchema(optionsSchema, { io: "input" })));
});
