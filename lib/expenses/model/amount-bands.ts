/** In a filter, stands for no category or no department. */
export const NONE = "-";

/** Each band runs from its first figure up to, but not including, its second. */
export const DECISION_HOURS = {
  within_an_hour: [0, 1],
  within_a_day: [1, 24],
  within_3_days: [24, 72],
  within_a_week: [72, 168],
  longer: [168, undefined],
} as const;

export const WAITING_DAYS = {
  under_3_days: [0, 3],
  under_a_week: [3, 7],
  under_2_weeks: [7, 14],
  longer: [14, undefined],
} as const;

export type DecisionBand = keyof typeof DECISION_HOURS;
export type WaitingBand = keyof typeof WAITING_DAYS;

export const DECISION_BANDS = Object.keys(DECISION_HOURS) as DecisionBand[];
export const WAITING_BANDS = Object.keys(WAITING_DAYS) as WaitingBand[];
