/** Colour is only for meaning. */
export const TONES = {
  neutral: "bg-raised text-soft",
  accent: "bg-accent-wash text-accent",
  good: "bg-good-wash text-good",
  warn: "bg-warn-wash text-warn",
  bad: "bg-bad-wash text-bad",
} as const;

export type Tone = keyof typeof TONES;
