/**
 * The same as `{ ...base, ...more }`, for objects that are made by the thousand. In Node 20 a spread that adds a key
 * gives each result a hidden class of its own. That is 20 times slower, and only a full collection frees those.
 */
export function extended<Base extends object, const More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & { -readonly [Key in keyof More]: More[Key] } {
  return Object.assign({}, base, more);
}
