import { sha256 } from "@/lib/platform/secrets";

/** A merchant's name, whatever its case and spacing. */
export function merchantKey(merchant: string): string {
  return merchant
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[\s\p{Cf}]/gu, "");
}

/** The same for one person at one merchant. */
export function spendKey(personId: string, merchant: string): string {
  return sha256(`${personId} ${merchantKey(merchant)}`).slice(0, 22);
}

/** A bank cuts a merchant's name to different lengths in different formats. */
export function areNamesAlike(one: string, other: string): boolean {
  const [first, second] = [merchantKey(one), merchantKey(other)];
  return first.startsWith(second) || second.startsWith(first);
}
