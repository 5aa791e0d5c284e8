import { createHash } from "node:crypto";
import { join } from "node:path";
import { escape as escapeQuery } from "node:querystring";

// The little that is used of webpack, for which Next.js ships no types.
interface Hook<Value> {
  tap(name: string, listener: (value: Value) => void): void;
}
interface Module {
  identifier(): string;
}
interface Compilation {
  hooks: { beforeModuleIds: Hook<Iterable<Module>> };
  chunkGraph: { setModuleId(module: Module, id: string): void };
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

/** A page's entry module is named by absolute paths, which reach its id and so its file's name. */
function renameEntries(compilation: Compilation, root: string): void {
  const rootInQuery = escapeQuery(JSON.stringify(root).slice(1, -1));
  compilation.hooks.beforeModuleIds.tap(NAME, (modules) => {
    for (const module of modules) {
      if (!module.identifier().includes("next-flight-client-entry-loader")) continue;
      const portable = module.identifier().replaceAll(rootInQuery, "").replaceAll(root, "");
      const hash = createHash("sha256").update(portable).digest("hex");
      compilation.chunkGraph.setModuleId(module, `e${hash.slice(0, 10)}`);
    }
  });
}

/**
 * A webpack plugin that keeps the project's folder out of all that a browser sees, so that one server's
 * page finds its scripts and its actions on another.
 */
export function portableIds(root: string, isServer: boolean): Plugin {
  return {
    apply({ hooks }) {
      hooks.normalModuleFactory.tap(NAME, (factory) => renameActions(factory, root));
      if (!isServer) hooks.compilation.tap(NAME, (compilation) => renameEntries(compilation, root));
    },
  };
}
