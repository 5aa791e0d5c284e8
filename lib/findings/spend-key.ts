import { sha256 } from "@/lib/platform/secrets";

/** The same for one person at one merchant, whatever the name's case and spacing. */
export function spendKey(personId: string, merchant: string): string {
  const name = merchant
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{Cf}]/gu, "");
  return sha256(`${personId} ${name}`).slice(0, 22);
}
