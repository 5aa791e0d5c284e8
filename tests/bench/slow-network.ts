import { once } from "node:events";
import { connect, createServer } from "node:net";

// Slow 4G, as Lighthouse defines it.
const ROUND_TRIP_MS = 150;
const BYTES_PER_MS = { down: 1600 / 8, up: 750 / 8 };
const PACKET_BYTES = 1460;

/** One direction of the link. Connections take turns with a packet each, and each packet arrives half a round trip later. */
function link(bytesPerMs: number) {
  const queues = new Map();
  let freeAt = 0;
  let timer;
  function drain() {
    while (queues.size > 0 && freeAt <= performance.now()) {
      const [[socket, packets]] = queues;
      const packet = packets.shift();
      queues.delete(socket);
      if (packets.length > 0) queues.set(socket, packets);
      freeAt += (packet?.length ?? 0) / bytesPerMs;
      const previous = socket.arrived;
      const arrival = new Promise((resolve) =>
        setTimeout(resolve, freeAt + ROUND_TRIP_MS / 2 - performance.now()),
      );
      socket.arrived = Promise.all([previous, arrival]).then(
        () => void (packet ? socket.write(packet) : socket.end()),
      );
    }
    timer = queues.size > 0 ? setTimeout(drain, freeAt - performance.now()) : undefined;
  }
  /** Null ends the connection. */
  return (socket, bytes: Buffer | null) => {
    const packets = queues.get(socket) ?? [];
    if (!bytes) packets.push(null);
    for (let at = 0; bytes && at < bytes.length; at += PACKET_BYTES)
      packets.push(bytes.subarray(at, at + PACKET_BYTES));
    queues.set(socket, packets);
    if (timer) return;
    freeAt = Math.max(freeAt, performance.now());
    drain();
  };
}

/**
 * A slow link to a local port. Chromium's own throttling would leave out a service worker's calls, and the round trip
 * that opens each connection.
 */
export async function startSlowNetwork(port: number) {
  const [down, up] = [link(BYTES_PER_MS.down), link(BYTES_PER_MS.up)];
  const sockets = new Set();
  const server = createServer({ noDelay: true }, (browser) => {
    const product = connect({ port, host: "127.0.0.1", noDelay: true });
    for (const socket of [browser, product]) sockets.add(socket.on("error", () => undefined));
    product.on("data", (bytes) => down(browser, bytes)).on("close", () => down(browser, null));
    browser.on("close", () => product.destroy());
    setTimeout(() => browser.on("data", (bytes) => up(product, bytes)), ROUND_TRIP_MS);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  function disconnect() {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  }
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    disconnect,
    stop() {
      disconnect();
      server.close();
    },
  };
}
