import { Client } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";

/** The SDK's client until the test ends. `mode` is legacy for the protocol of 2025, and auto for the latest. */
export async function agentOver(transport, mode = "auto") {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  onTestFinished(() => client.close());
  await client.connect(transport);
  // The client checks each result against the schema that was listed.
  const { tools } = await client.listTools();
  const use = (name, args = {}) => client.callTool({ name, arguments: args });
  async function refusalOf(name, args) {
    const { isError, content } = await use(name, args);
    return isError && content[0].text;
  }
  return {
    tools,
    use,
    refusalOf,
    argumentsOf: (name) => tools.find((tool) => tool.name === name).inputSchema.properties,
  };
}
