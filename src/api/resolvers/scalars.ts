import { GraphQLError, GraphQLScalarType } from "graphql";
import { instantSchema } from "../../engine/input.ts";
import type { Resolvers } from "../generated/resolvers.ts";

export const scalars: Resolvers = {
  DateTime: new GraphQLScalarType({
    name: "DateTime",
    serialize: (value) => (value as Date).toISOString(),
    parseValue(value) {
      const parsed = instantSchema.safeParse(value);
      if (parsed.success) return new Date(parsed.data);
      throw new GraphQLError(parsed.error.issues[0].message, {
        extensions: { code: "BAD_USER_INPUT" },
      });
    },
  }),
  JSON: new GraphQLScalarType({ name: "JSON" }),
};
