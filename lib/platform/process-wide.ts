/** One value for the whole process. The launcher and each Next.js bundle hold their own copy of a module. */
export function processWide<Value>(name: string, create: () => Value): Value {
  const holder = globalThis as Record<symbol, unknown>;
  const key = Symbol.for(`countersign.${name}`);
  holder[key] ??= create();
  return holder[key] as Value;
}
