import { readFileSync } from "node:fs";
import { makeExecutableSchema } from "@graphql-tools/schema";
import type { GraphQLSchema } from "graphql";
import { packageFile } from "../lib/package-file.ts";
import { resolvers } from "./resolvers.ts";

export function createSchema(): GraphQLSchema {
  return makeExecutableSchema({
    typeDefs: readFileSync(packageFile("schema.graphql"), "utf8"),
    resolvers,
  });
}
