import type { ApolloServer } from "@apollo/server";
import { expressMiddleware } from "@as-integrations/express5";
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from "express";
import type { Engine } from "../engine/index.ts";
import { type ErrorCode, GistqlError } from "../errors.ts";
import type { Context } from "./context.ts";

const BODY_MB = 32;

export function createApp(apollo: ApolloServer<Context>, engine: Engine, guards: RequestHandler[]): Express {
  return express()
    .disable("x-powered-by")
    .disable("etag")
    .get("/health", (_, response) => response.json({ status: "ok" }))
    .get("/", (_, response) => response.type("text").send("gistql is running. Send GraphQL requests to /graphql.\n"))
    .use(
      "/graphql",
      ...guards,
      express.json({ limit: `${BODY_MB}mb` }),
      expressMiddleware(apollo, { context: async () => ({ engine }) }),
    )
    .use(refuse);
}

/** A request that never reached GraphQL still gets an error in its shape. */
const refuse: ErrorRequestHandler = (error, _, response, __) => {
  const send = (status: number, code: ErrorCode, message: string) =>
    response.status(status).json({ errors: [{ message, extensions: { code } }] });
  if (error instanceof GistqlError) send(401, error.code, error.message);
  else if (error.status === 413) send(413, "LIMIT_EXCEEDED", `A request's body may have at most ${BODY_MB} MB.`);
  else send(400, "BAD_USER_INPUT", `The request's body cannot be read as JSON: ${error.message}`);
};
