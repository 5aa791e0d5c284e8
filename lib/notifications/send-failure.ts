/** What follows a failed attempt, where that is not simply the next try. */
interface Consequence {
  /** Only an admin's Retry sends it again. */
  isFinal?: boolean;
  /** The receiver wants no more calls at all. */
  isGone?: boolean;
  /** The receiver asked for this long a rest. */
  retryAfterSeconds?: number;
}

export class SendFailure extends Error {
  constructor(
    message: string,
    readonly consequence: Consequence = {},
  ) {
    super(message);
  }
}
