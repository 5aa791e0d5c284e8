import { type EcbDay, readEcbFile } from "@/lib/intake/rates/read-ecb-file";
import { bytesOfUpload, uploadSchema } from "@/lib/intake/tables/upload";
import { phrase, t } from "@/lib/language";
import { crossRate } from "@/lib/money/arithmetic";
import { isCurrencyCode } from "@/lib/money/currencies";
import { recordActivity } from "@/lib/org/company/activity";
import { changeDirectory } from "@/lib/org/company/change-company";
import { command } from "@/lib/org/company/command";
import type { CompanySettings, Person } from "@/lib/org/company/directory";
import { loadDirectory, lockDirectory } from "@/lib/org/company/load-directory";
import { transaction } from "@/lib/platform/database/transaction";
import { inBatches } from "@/lib/platform/in-batches";
import { parseInput } from "@/lib/platform/input";
import { Problem } from "@/lib/platform/problem";
import { giveWayToCommands } from "@/lib/platform/services/pace";
import type { StoredRate } from "../model/choose-rate";
import { finishRateChange, noteRateChange } from "./rate-changes";
import { resumeWaiting } from "./resume-waiting";
import type { RatesSaved } from "./schema";
import { requireRateSetter } from "./set-rate";
import { upsertRates } from "./store";

// Ninety days, so that a server which was off for a while leaves no gap.
const ECB_FILE = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-hist-90d.xml";
const FETCH_TIMEOUT_MS = 30_000;
// About a thousand rates. The full history has two hundred thousand.
const DAYS_AT_ONCE = 32;

/** The ECB quotes against the euro. These are against the company's currency. */
function toCompanyRates(
  { currency: { code } }: CompanySettings,
  days: EcbDay[],
): Omit<StoredRate, "setById">[] {
  return days.flatMap(({ date, perEuro: quoted }) => {
    const perEuro: Record<string, string> = { ...quoted, EUR: "1" };
    const to = perEuro[code];
    if (!to) return [];
    return Object.entries(perEuro)
      .filter(([currency]) => currency !== code && isCurrencyCode(currency))
      .map(([currency, from]) => ({ currency, date, source: "ecb" as const, rate: crossRate({ from, to }) }));
  });
}

/** Saves a few days at a time, so that other commands go on. If it is cut short, the same file completes it. */
async function saveDays(days: EcbDay[], byId: string | null, noteId: string): Promise<RatesSaved> {
  let saved = 0;
  for (const page of inBatches(days, DAYS_AT_ONCE)) {
    await giveWayToCommands();
    saved += await transaction(async () => upsertRates(toCompanyRates(await lockDirectory(), page), byId));
  }
  // Refreshes the screens, and waits for any submission that began too early to see these rates.
  await changeDirectory(async () => undefined);
  return { saved, resumed: await finishRateChange(noteId, resumeWaiting(byId)) };
}

function requireOwnCurrency({ currency: { code } }: CompanySettings, days: EcbDay[]): void {
  if (code === "EUR" || days.some(({ perEuro }) => perEuro[code])) return;
  throw new Problem(
    "invalid",
    t("This file has no rate for {code}, so it cannot convert into it.", { code }),
  );
}

export async function importEcbRates(caller: Person, input: unknown): Promise<RatesSaved> {
  requireRateSetter(caller);
  const days = await readEcbFile(await bytesOfUpload(caller.id, parseInput(uploadSchema, input).file));
  const noteId = await command(caller, async ({ actor, directory }) => {
    requireRateSetter(actor);
    requireOwnCurrency(directory, days);
    await recordActivity("rate_set", actor.id, {
      subject: phrase("the ECB's, from a file, for {first} to {last}", {
        first: days[0]?.date ?? "",
        last: days.at(-1)?.date ?? "",
      }),
    });
    return noteRateChange(actor.id);
  });
  return saveDays(days, caller.id, noteId);
}

/** Does nothing until an admin has turned it on. */
export async function fetchEcbRates(url = ECB_FILE): Promise<void> {
  if (!(await loadDirectory()).fetchEcbRates) return;
  const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`The ECB answered ${response.status}.`);
  const days = await readEcbFile(new Uint8Array(await response.arrayBuffer()));
  requireOwnCurrency(await loadDirectory(), days);
  await saveDays(days, null, await noteRateChange(null));
}
