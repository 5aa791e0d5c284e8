/**
 * The fields that a form's user changed, with what they saw in each. Sending only these leaves alone what someone
 * else changed meanwhile, and the server refuses a field that both changed.
 */
export function changedFields(opened: object, typed: Record<string, unknown>): Record<string, unknown> {
  const seen = opened as Record<string, unknown>;
  const changed = Object.entries(typed).filter(
    ([field, value]) => JSON.stringify(value) !== JSON.stringify(seen[field]),
  );
  return {
    ...Object.fromEntries(changed),
    seen: Object.fromEntries(changed.map(([field]) => [field, seen[field]])),
  };
}
