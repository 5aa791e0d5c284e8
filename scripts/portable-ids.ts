import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { escape as escapeQuery } from "node:querystring";

// The little that is used of webpack, for which Next.js ships no types.
interface Hook<Value> {
  tap(name: string, listener: (value: Value) => void): void;
}
interface Module {
  needId: boolean;
  /** Of several modules that were joined into one. */
  rootModule?: Module;
  identifier(): string;
}
interface Chunk {
  name?: string;
  id: string | null;
  ids: string[] | null;
  filenameTemplate?: string;
}
interface Compilation {
  hooks: { beforeModuleIds: Hook<Iterable<Module>>; beforeChunkIds: Hook<Iterable<Chunk>> };
  chunkGraph: {
    getNumberOfModuleChunks(module: Module): number;
    getChunkModules(chunk: Chunk): Module[];
    setModuleId(module: Module, id: string): void;
  };
}
interface ModuleFactory {
  hooks: { afterResolve: Hook<{ createData: { resource: string; loaders: { loader: string }[] } }> };
}
interface Plugin {
  apply(compiler: {
    hooks: { compilation: Hook<Compilation>; normalModuleFactory: Hook<ModuleFactory> };
  }): void;
}

const NAME = "PortableIds";

/** Next.js's other loaders record action ids, so ours must come straight after its compiler. */
function renameActions(factory: ModuleFactory, root: string): void {
  factory.hooks.afterResolve.tap(NAME, ({ createData: { resource, loaders } }) => {
    const compiler = loaders.findIndex(({ loader }) => loader.includes("next-swc-loader"));
    if (compiler < 0 || !resource.startsWith(join(root, "app"))) return;
    // Loaders run from last to first.
    loaders.splice(compiler, 0, { loader: join(root, "scripts", "portable-action-ids.cjs") });
  });
}

/** The versions in the lockfile, without the rest, which each release of npm rewrites in its own way. */
function packagesIn(root: string): string {
  const { packages } = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8"));
  return Object.entries<{ version?: string; optional?: boolean }>(packages)
    .flatMap(([path, { version, optional }]) => (optional ? [] : `${path}@${version}`))
    .sort()
    .join();
}

/** Some modules are named by absolute paths, and webpack's short ids collide, so those would shift others. */
function renameModules(compilation: Compilation, root: string): void {
  const rootInQuery = escapeQuery(JSON.stringify(root).slice(1, -1));
  const nameOf = (module: Module): string =>
    (module.rootModule ?? module).identifier().replaceAll(rootInQuery, "").replaceAll(root, "");
  const idOf = (name: string): string => `m${createHash("sha256").update(name).digest("hex").slice(0, 9)}`;

  compilation.hooks.beforeModuleIds.tap(NAME, (modules) => {
    const { chunkGraph } = compilation;
    for (const module of modules) {
      if (module.needId && chunkGraph.getNumberOfModuleChunks(module) > 0) {
        chunkGraph.setModuleId(module, idOf(nameOf(module)));
      }
    }
  });
  compilation.hooks.beforeChunkIds.tap(NAME, (chunks) => {
    for (const chunk of chunks) {
      chunk.id = idOf(chunk.name ?? compilation.chunkGraph.getChunkModules(chunk).map(nameOf).sort().join());
      chunk.ids = [chunk.id];
      // Builds of one source do not always write webpack's own script alike, so its content cannot name it.
      if (chunk.name === "webpack" && process.env.SOURCE_FINGERPRINT)
        chunk.filenameTemplate = `static/chunks/webpack-${idOf(process.env.SOURCE_FINGERPRINT + packagesIn(root))}.js`;
    }
  });
}

/**
 * A webpack plugin that keeps the project's folder out of all that a browser sees, so that one server's
 * page finds its scripts and its actions on another. Next.js has no setting for that, so this and its loader reach
 * into its build. `tests/platform/portable-ids.test.ts` fails if an upgrade breaks them.
 */
export function portableIds(root: string, isServer: boolean): Plugin {
  return {
    apply({ hooks }) {
      hooks.normalModuleFactory.tap(NAME, (factory) => renameActions(factory, root));
      if (!isServer) hooks.compilation.tap(NAME, (compilation) => renameModules(compilation, root));
    },
  };
}
