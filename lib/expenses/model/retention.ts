/** How long a removed receipt, or a second copy of one, stays after nothing needs it. */
export const KEPT_DAYS = 30;

/** The same for what a deactivated person left unfiled, who may only be on leave. */
export const LEAVERS_KEPT_DAYS = 365;
