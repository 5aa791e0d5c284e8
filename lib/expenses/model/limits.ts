export const MAX_LINES = 500;
export const MAX_RECEIPTS_A_LINE = 20;
export const MAX_BULK_DECISIONS = 500;

export const MAX_PER_DIEM_DAYS = 366;

/** A request with more expenses takes long enough to hold up other commands, so it runs alone and gives way to them. */
export const MOST_LINES_OF_A_SHORT_REQUEST = 20;
