import { readFileSync } from "node:fs";
import { makeExecutableSchema } from "@graphql-tools/schema";
import type { GraphQLSchema } from "graphql";
import { packageFile } from "../lib/package-file.ts";
import { reasons } from "./resolvers/reasons.ts";
import { summaries } from "./resolvers/summaries.ts";
import { connections, documents, jobs, operations, scalars } from "./resolvers.ts";

export function createSchema(): GraphQLSchema {
  return makeExecutableSchema({
    typeDefs: readFileSync(packageFile("schema.graphql"), "utf8"),
    resolvers: { ...scalars, ...operations, ...documents, ...summaries, ...reasons, ...jobs, ...connections },
  });
}
