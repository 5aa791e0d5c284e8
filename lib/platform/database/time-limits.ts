/** In milliseconds. */
export interface TimeLimits {
  /** For a lock. Shorter than `idle`, so that a frozen server's waiting commands give up before they are handed one. */
  lock: number;
  /** For a server's next word in a transaction. After that PostgreSQL rolls it back, and frees its locks. */
  idle: number;
  /** For a connection, whether new or from the pool. */
  connection: number;
  /** For a statement that the database is working on. */
  statement: number;
  /** How often connections are looked over. */
  tick: number;
}

/** The limits under which a frozen server or database keeps nobody waiting for longer than `seconds`. */
export function timeLimits(seconds: number): TimeLimits {
  const share = (part: number): number => Math.round(seconds * 1000 * part);
  return {
    lock: share(0.5),
    idle: share(0.8),
    connection: share(0.8),
    statement: share(12),
    tick: share(0.05),
  };
}

/** Set once for a connection, so that they cost a command no round trip. */
export function limitSettings({
  lock,
  idle,
  statement,
}: Pick<TimeLimits, "lock" | "idle" | "statement">): string {
  // The last one ends a session whose server froze while a large answer was on its way, which is not idle.
  return `SET lock_timeout = ${lock}; SET statement_timeout = ${statement};
    SET idle_in_transaction_session_timeout = ${idle}; SET tcp_user_timeout = ${idle}`;
}
