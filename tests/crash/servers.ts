import { freePort, launch } from "../support/product";

const preload = (name: string) => `--import=${new URL(`preload/${name}.mjs`, import.meta.url)}`;
const isJson = (line: string) => line.startsWith('{"level":');

/** One server of the built product, on a port that it keeps. Ending or printing by itself is a surprise. */
export async function serverOf(settings, sabotage: string | undefined, surprises: string[]) {
  const PORT = await freePort();
  let running = null;
  const logs = [];
  const server = {
    url: `http://127.0.0.1:${PORT}`,
    logs,
    /** Resolves once it serves, or has ended. */
    start(clockOffsetMs = 0, startsLeft = 20) {
      const launched = launch("start", {
        ...settings,
        PORT,
        CLOCK_OFFSET_MS: clockOffsetMs,
        SABOTAGE: sabotage,
        NODE_OPTIONS: [clockOffsetMs && preload("wrong-clock"), sabotage && preload("sabotage")]
          .filter(Boolean)
          .join(" "),
      });
      running = launched;
      const ended = launched.exited.then(({ code, output }) => {
        logs.push(output);
        // A start that the database's crash cuts short ends with one line, and a supervisor tries again.
        if (
          running === launched &&
          startsLeft > 0 &&
          /cannot start/.test(output) &&
          !/is running at/.test(output)
        )
          return server.start(clockOffsetMs, startsLeft - 1);
        if (running === launched)
          surprises.push(`A server ended by itself, with ${code}: ${output.slice(-500)}`);
        const sinceStart = output.split(/is running at.*/)[1] ?? "";
        const stray = sinceStart.split("\n").find((line) => line && !isJson(line));
        if (stray) surprises.push(`A server logged what is not JSON: ${stray}`);
      });
      return Promise.race([launched.ready, ended]);
    },
    async stop(signal: NodeJS.Signals) {
      const stopping = running;
      running = null;
      stopping?.child.kill(signal);
      await stopping?.exited;
    },
  };
  return server;
}
