// The two ways to the tools. Whoever imports this loads the SDK, and so does it only when a client comes.
import type { IncomingMessage, ServerResponse } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { MAX_MB } from "./folders.ts";
import { createMcpServer, type ToolContext } from "./tools.ts";

/** Serves until the client closes standard input, or the signal aborts. `onError` hears of a message that was unfit. */
export async function serveStandardInput(
  context: ToolContext,
  signal: AbortSignal,
  onError: (error: Error) => void,
): Promise<void> {
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MB * 2 ** 20 });
  const connection = serveStdio(() => createMcpServer(context), { transport, onerror: onError });
  await new Promise<void>((resolve) => {
    // The SDK has set its own listener, and takes no other.
    const { onclose } = transport;
    transport.onclose = () => resolve(onclose?.());
    signal.addEventListener("abort", () => resolve());
  });
  await connection.close();
}

const ignore = () => {};

/** Answers one request that has passed the server's guards. No session is kept, so any replica may take the next. */
export async function answerOverHttp(
  { call, onFault }: Omit<ToolContext, "folders">,
  request: IncomingMessage,
  response: ServerResponse,
  body: unknown,
): Promise<void> {
  const handler = createMcpHandler(() => createMcpServer({ call, onFault }), {
    // The tools never change, and an open stream would keep its place among the requests in flight.
    maxSubscriptions: 0,
    // Its lines may quote a request.
    logger: { debug: ignore, warn: ignore },
  });
  try {
    await toNodeHandler(handler, { onerror: onFault })(request, response, body);
  } finally {
    await handler.close();
  }
}
