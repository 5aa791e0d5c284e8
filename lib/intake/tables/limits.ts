import { t } from "@/lib/language/translate";
import { Problem } from "@/lib/platform/problem";

const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES = 20 * MEGABYTE;
export const MAX_UNZIPPED_BYTES = 150 * MEGABYTE;
export const MAX_DATA_ROWS = 50_000;
export const MAX_COLUMNS = 200;
/** How far down a header is looked for. */
export const MAX_TITLE_ROWS = 100;

export function tooManyRows(): Problem {
  return new Problem(
    "too_large",
    t("The file has more than {most, number} rows. Split it into smaller files.", { most: MAX_DATA_ROWS }),
  );
}

export function tooManyColumns(): Problem {
  return new Problem(
    "too_large",
    t("The file has more than {most} columns. Remove those not needed.", { most: MAX_COLUMNS }),
  );
}

export function tooManyBytes(limit: number, state = ""): Problem {
  const size = `${limit / MEGABYTE} MB ${state}`.trim();
  return new Problem(
    "too_large",
    t("The file is larger than {size}. Split it into smaller files.", { size }),
  );
}

export function damaged(cause: string): Problem {
  return new Problem(
    "invalid",
    t("The file is damaged or incomplete: {cause}. Download or save it again.", { cause }),
  );
}
