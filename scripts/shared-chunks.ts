// The little that is used of webpack, for which Next.js ships no types.
interface Module {
  type: string;
  /** Its file, if it has one. */
  nameForCondition(): string | null;
}
interface CacheGroup {
  name: string;
  priority: number;
  enforce: true;
  test(
    module: Module,
    graphs: { chunkGraph: { getModuleChunks(module: Module): { name?: string }[] } },
  ): boolean;
}

function everythingIn(name: string, priority: number, entries: string[]): CacheGroup {
  return {
    name,
    priority,
    enforce: true,
    test: (module, { chunkGraph }) =>
      module.type.startsWith("javascript") &&
      Boolean(module.nameForCondition()) &&
      chunkGraph.getModuleChunks(module).some((chunk) => entries.includes(chunk.name ?? "")),
  };
}

/**
 * One file for what every page needs, and one for what every signed-in page does. Next.js would cut them into twenty,
 * which repeat each other, compress worse, and queue for a browser's six connections.
 */
export const SHARED_CHUNKS = {
  base: everythingIn("base", 20, ["app/layout", "app/error", "app/not-found", "app/snap/page"]),
  shell: everythingIn("shell", 10, ["app/(dashboard)/layout"]),
};
