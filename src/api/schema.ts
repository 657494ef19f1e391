import { readFileSync } from "node:fs";
import { makeExecutableSchema } from "@graphql-tools/schema";
import type { GraphQLSchema } from "graphql";
import { packageFile } from "../lib/package-file.ts";
import { connections } from "./resolvers/connections.ts";
import { documents } from "./resolvers/documents.ts";
import { jobs } from "./resolvers/jobs.ts";
import { operations } from "./resolvers/operations.ts";
import { scalars } from "./resolvers/scalars.ts";

export function createSchema(): GraphQLSchema {
  return makeExecutableSchema({
    typeDefs: readFileSync(packageFile("schema.graphql"), "utf8"),
    resolvers: { ...scalars, ...operations, ...documents, ...jobs, ...connections },
  });
}
