/** Demo accounts: the requester, their manager, a stranger to the request, and each role. */
export const MEMBERS = ["employee", "manager", "colleague", "finance", "auditor", "admin"];
export const CALLERS = [...MEMBERS, "deactivated", "signed out"];

/** What each caller gets. Members who are neither allowed nor told that nothing is there get 403. */
export function allow(allowed: string, hiddenFrom = "") {
  const outcome = (who) => (allowed.includes(who) ? "ok" : hiddenFrom.includes(who) ? 404 : 403);
  return Object.fromEntries(CALLERS.map((who) => [who, MEMBERS.includes(who) ? outcome(who) : 401]));
}

export const everyoneGets = (outcome) => Object.fromEntries(CALLERS.map((who) => [who, outcome]));

export const PUBLIC = everyoneGets("ok");
export const SIGNED_IN = allow(MEMBERS.join());
export const WRITERS = allow("employee manager colleague finance admin");
export const OVERSEERS = allow("finance auditor admin");
export const FINANCE = allow("finance");
export const ADMIN = allow("admin");
export const INVOLVED = allow("employee manager finance auditor admin", "colleague");
export const REQUESTER = allow("employee", "colleague");
export const MANAGER = allow("manager", "colleague");
export const OWNER = allow("employee", MEMBERS.join());

/**
 * A row of the table. `names` are entry points that share a rule: "METHOD /path" under /api/v1, a server
 * action's name, or a page's address. `sample` is a valid call, or makes one from `prepareSamples`:
 *
 * - `id` and `input` are the path's parameter and the body or query, or an action's arguments.
 * - `shows` is text that an answer holds only for those who may see it. Its absence counts as 404.
 * - `stopsAt` is a refusal that only comes after the permission check, and so counts as allowed.
 */
export function row(names: string, expected, sample = {}) {
  return names.split(", ").map((name) => ({
    name,
    expected,
    sample: async (samples) => (typeof sample === "function" ? sample(samples) : sample),
  }));
}
