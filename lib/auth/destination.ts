/** Only a path on this site, or a link could send someone who just signed in to an impostor. */
export function destinationOf(next: unknown): string {
  return typeof next === "string" && /^\/[a-z][\w\-/?=&%.+]{0,1000}$/.test(next) ? next : "/";
}
