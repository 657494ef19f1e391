import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { useApi } from "../support/api.ts";

const api = useApi();

it.each(["README.md", "docs/api.md"])("runs the requests in %s", async (page) => {
  const requests = Array.from(readFileSync(page, "utf8").matchAll(/```graphql\n(.*?)```/gs), (match) => match[1]);
  const replies = [];
  for (const request of requests) replies.push(await api.data(request));
  expect(JSON.stringify(replies)).toMatch(/"text":"[^"]*ferry/);
});
