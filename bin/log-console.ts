import { format } from "node:util";
import { isCutOff, log } from "@/lib/platform/log";

/**
 * Next.js prints a failed page or a stray rejection as many lines of text, with every field of its error.
 * Through the log each is one line of JSON, with its request id and without a row's values.
 */
export function logConsole(): void {
  for (const level of ["warn", "error"] as const) {
    console[level] = (...parts: unknown[]): void => {
      const err = parts.find((part) => part instanceof Error);
      if (isCutOff(err)) return;
      log[level]({ err }, format(...parts.filter((part) => typeof part === "string")).trim());
    };
  }
}
