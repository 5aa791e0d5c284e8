const statuses = {
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  conflict: 409,
  too_large: 413,
  invalid: 422,
  too_fast: 429,
  server_error: 500,
  unavailable: 503,
} as const;

export type ProblemCode = keyof typeof statuses;

/** Messages by the dotted path of the input that they concern, such as `lines.0.amount`. */
export type FieldErrors = Record<string, string>;

/** A problem as a plain value, which can cross to the browser. */
export interface Failure {
  code: ProblemCode;
  detail: string;
  errors?: FieldErrors;
  /** The request that a draft has already become. */
  requestId?: string;
}

export type Result<Value> = { ok: true; value: Value } | { ok: false; failure: Failure };

const IS_PROBLEM = Symbol.for("countersign.problem");

/** A refusal whose message is written for the person who asked. */
export class Problem extends Error {
  readonly status: number;
  readonly [IS_PROBLEM] = true;

  /** The launcher and Next.js each have a copy of this class, and a listener in one can refuse a command in the other. */
  static override [Symbol.hasInstance](value: unknown): value is Problem {
    return value instanceof Error && IS_PROBLEM in value;
  }

  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly errors?: FieldErrors,
    readonly requestId?: string,
  ) {
    super(message);
    this.status = statuses[code];
  }

  get failure(): Failure {
    return { code: this.code, detail: this.message, errors: this.errors, requestId: this.requestId };
  }
}

export function invalidField(path: string, message: string): Problem {
  return new Problem("invalid", message, { [path]: message });
}
