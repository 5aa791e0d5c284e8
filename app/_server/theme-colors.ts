/** `--color-surface` of globals.css, for the parts of a phone's screen that CSS does not reach. */
export const SURFACE = { light: "#ffffff", dark: "#17181c" } as const;
