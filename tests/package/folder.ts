import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { freePort } from "../support/product";

// Enough to find programs and the registry. Neither the developer's settings nor this run's npm reach a command.
const INHERITED =
  /^(PATH|HOME|TMPDIR|NODE_EXTRA_CA_CERTS|(HTTPS?|NO)_PROXY|npm_config_(registry|cache|userconfig))$/i;

/** A folder in which commands run as a user would type them. */
export function openFolder(cwd: string, settings: Record<string, string>) {
  mkdirSync(cwd, { recursive: true });
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  const env = { ...Object.fromEntries(inherited), ...settings };
  return {
    path: (...parts: string[]) => join(cwd, ...parts),

    run: (program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd, env }),

    /** Runs a server for as long as `use` takes. */
    async serve(command: string, use) {
      const PORT = await freePort();
      const [program, ...args] = command.split(" ");
      // A group of its own, so that the signal reaches the server under npm, as Ctrl-C does.
      const child = spawn(program, args, { cwd, env: { ...env, PORT }, detached: true });
      const closed = once(child, "close");
      let output = "";
      await new Promise((resolve, reject) => {
        const collect = (chunk) => {
          output += chunk;
          if (output.includes("is running at")) resolve();
        };
        child.stdout.on("data", collect);
        child.stderr.on("data", collect);
        closed.then(() => reject(new Error(output)));
      });
      try {
        return await use({ url: `http://127.0.0.1:${PORT}`, output: () => output });
      } finally {
        process.kill(-child.pid, "SIGINT");
        await closed;
      }
    },
  };
}

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

export function lastWrites(folder: string): string[] {
  return [".", ...readdirSync(folder, { recursive: true })]
    .map((name) => `${name} ${statSync(join(folder, name)).mtimeMs}`)
    .sort();
}
