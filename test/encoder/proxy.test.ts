import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { askHub } from "../../src/encoder/model/hub.ts";

async function portOf(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

it("reaches the hub through the proxy that the environment names, unless no_proxy lists it", async () => {
  const hubPort = await portOf(createServer((_, response) => response.setHeader("connection", "close").end("weights")));
  const tunnels = [];
  const proxy = createServer().on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(hubPort, "127.0.0.1")).pipe(socket);
  });
  vi.stubEnv("http_proxy", `http://127.0.0.1:${await portOf(proxy)}`);
  onTestFinished(() => void vi.unstubAllEnvs());

  for (const exempt of ["", "127.0.0.1"]) {
    vi.stubEnv("no_proxy", exempt);
    const { body } = await askHub({ endpoint: `http://127.0.0.1:${hubPort}` }, "model");
    expect(await text(body)).toBe("weights");
    expect(tunnels).toEqual([`127.0.0.1:${hubPort}`]);
  }
});
