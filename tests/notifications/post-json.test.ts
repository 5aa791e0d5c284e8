import { lookup } from "node:dns";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { postJson, targetObstacle } from "@/lib/notifications/post-json";

// Every name leads to this file's own server, so no test can leave the machine.
vi.mock("node:dns", () => ({
  lookup: vi.fn((_name, options, done) =>
    options.all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4),
  ),
}));

const open = { allowPrivate: true };
const guarded = { allowPrivate: false };

afterEach(() => vi.useRealTimers());

async function listen(answer) {
  const server = createServer(answer).listen(0, "127.0.0.1");
  const connected = vi.fn();
  server.on("connection", connected);
  await once(server, "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  const { port } = server.address() as AddressInfo;
  return { server, connected, url: (host = "127.0.0.1") => `http://${host}:${port}/secret` };
}

const failureOf = (url, options = open) => postJson(url, "{}", {}, options).catch((error) => error.message);

test("posts the body and headers", async () => {
  let received;
  const { url } = await listen(async (request, response) => {
    received = { method: request.method, path: request.url, ...request.headers, body: await text(request) };
    response.writeHead(204).end();
  });
  await postJson(url("hooks.test"), '"Đ"', { "webhook-id": "7" }, open);
  expect(received).toMatchObject({
    method: "POST",
    path: "/secret",
    "content-type": "application/json",
    "content-length": "4",
    "webhook-id": "7",
    body: '"Đ"',
  });
});

test.each([
  [500, "The receiver answered 500 Internal Server Error."],
  [307, "The receiver answered 307 Temporary Redirect. Redirects are not followed: use the final address."],
])("reports %i without the path or anything that the receiver wrote", async (status, message) => {
  const { url, connected } = await listen((_, response) =>
    response.writeHead(status, "private", { location: "/next" }).end("private"),
  );
  expect(await failureOf(url())).toBe(message);
  expect(connected).toHaveBeenCalledOnce();
});

test.each([
  ["120", 120],
  ["Sun, 06 Nov 1994 08:49:37 GMT", 97],
  ["Sunday, 06-Nov-94 08:49:37 GMT", 97],
  ["Sun Nov  6 08:49:37 1994", 97],
  ["Sun, 06 Nov 1994 08:00:00 GMT", 0],
  ["9".repeat(400), 86_400],
  ["-5", 0],
  ["soon", 0],
])("Retry-After: %.30s is a rest of %i seconds", async (asked, retryAfterSeconds) => {
  const { url } = await listen((_, response) =>
    response.writeHead(429, { "retry-after": asked, date: "Sun, 06 Nov 1994 08:48:00 GMT" }).end(),
  );
  await expect(postJson(url(), "{}", {}, open)).rejects.toMatchObject({ consequence: { retryAfterSeconds } });
});

test("hangs up on an answer's body", async () => {
  let closed;
  const { url } = await listen((_, response) => {
    closed = once(response, "close");
    response.write("never ends");
  });
  await expect(postJson(url(), "{}", {}, open)).resolves.toBeUndefined();
  await closed;
});

test("gives up on a silent receiver", async () => {
  const { server, url } = await listen(() => {});
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const failure = failureOf(url());
  await once(server, "request");
  vi.advanceTimersByTime(30_000);
  expect(await failure).toBe("The receiver did not answer within 30 seconds.");
});

test("says why a connection failed", async () => {
  const dropping = await listen((request) => request.socket.destroy());
  expect(await failureOf(dropping.url())).toContain("without answering");
  expect(await failureOf(dropping.url().replace("http", "https"))).toContain("secure connection");
  const switching = await listen((_, response) =>
    response.writeHead(101, { connection: "upgrade", upgrade: "other" }).end(),
  );
  expect(await failureOf(switching.url())).toContain("without answering");
  vi.mocked(lookup).mockImplementationOnce((_name, _options, done) =>
    done(Object.assign(new Error(), { code: "ENOTFOUND" })),
  );
  expect(await failureOf(dropping.url("hooks.test"), guarded)).toBe("The host name was not found.");
});

test("never connects to loopback, even through a name that looked harmless", async () => {
  const { url, connected } = await listen((_, response) => response.end());
  expect(targetObstacle(url("hooks.test"), guarded)).toBeNull();
  for (const host of ["127.0.0.1", "localhost", "hooks.test"]) {
    expect(await failureOf(url(host), guarded)).toContain("private or reserved network");
  }
  expect(connected).not.toHaveBeenCalled();
});

test.each(
  `127.8.9.1 0x7f.1 2130706433 app.localhost. 10.0.0.1 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0
  224.0.0.1 255.255.255.255 [::] [::1] [fe80::1] [fd00::1] [ff02::1] [::ffff:10.0.0.1] [::a00:1]
  [64:ff9b::a00:1] [64:ff9b:1::1] [2002:a00:1::]`.split(/\s+/),
)("%s can be saved only where private addresses are allowed", (host) => {
  expect(targetObstacle(`https://${host}/`, guarded)).toContain("private or reserved network");
  expect(targetObstacle(`https://${host}/`, open)).toBeNull();
});

test.each(["example.com", "172.32.0.1", "[2a00::1]"])("%s can be saved", (host) => {
  expect(targetObstacle(`https://${host}/`, guarded)).toBeNull();
});

test.each(["", "example.com/hook", "ftp://example.com", "file:///hook"])("%j is not a web address", (url) => {
  expect(targetObstacle(url, open)).toContain("https://");
});
