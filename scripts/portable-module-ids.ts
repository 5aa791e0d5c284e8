import { createHash } from "node:crypto";
import { escape as escapeQuery } from "node:querystring";

// The little that is used of webpack, for which Next.js ships no types.
interface Module {
  identifier(): string;
}
interface Hook<Value> {
  tap(name: string, listener: (value: Value) => void): void;
}
interface Compilation {
  hooks: { beforeModuleIds: Hook<Iterable<Module>> };
  chunkGraph: { setModuleId(module: Module, id: string): void };
}
interface Config {
  plugins: { apply(compiler: { hooks: { compilation: Hook<Compilation> } }): void }[];
}

const NAME = "PortableModuleIds";

/**
 * Makes the browser's files the same in whichever folder they are built, so that one server's page finds
 * its scripts on another. Next.js puts absolute paths in each page's entry module, and from there they
 * reach the module's id and the file's name.
 */
export function withPortableModuleIds(config: Config, root: string): Config {
  const rootInQuery = escapeQuery(JSON.stringify(root).slice(1, -1));

  function nameEntries(compilation: Compilation): void {
    compilation.hooks.beforeModuleIds.tap(NAME, (modules) => {
      for (const module of modules) {
        if (!module.identifier().includes("next-flight-client-entry-loader")) continue;
        const portable = module.identifier().replaceAll(rootInQuery, "").replaceAll(root, "");
        compilation.chunkGraph.setModuleId(
          module,
          `e${createHash("sha256").update(portable).digest("hex").slice(0, 10)}`,
        );
      }
    });
  }

  config.plugins.push({ apply: ({ hooks }) => hooks.compilation.tap(NAME, nameEntries) });
  return config;
}
