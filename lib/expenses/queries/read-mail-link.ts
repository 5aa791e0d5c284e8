import type { Person } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { tooLate } from "../approvals/refusals";
import { readRequest, visible } from "../store/read-requests";

export interface MailLink {
  /** What to offer for confirmation. */
  answer?: "approve" | "reject";
  /** Who has acted since the mail was sent, and when. */
  outdated?: string;
}

/** Reads the Approve or Reject link of a mail. It changes nothing, and grants nothing. */
export async function readMailLink(
  caller: Person,
  requestId: string,
  { answer, version }: Record<string, unknown>,
): Promise<MailLink> {
  if (answer !== "approve" && answer !== "reject") return {};
  const request = visible(caller, await readRequest(requestId));
  if (String(request.version) === version) return { answer };
  return { outdated: (await tooLate({ actor: caller, directory: await loadDirectory() }, request)).message };
}
