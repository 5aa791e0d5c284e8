import { personOf } from "@/lib/org/company/directory";
import { lockDirectory } from "@/lib/org/company/load-directory";
import { db } from "@/lib/platform/database/database";
import { transaction } from "@/lib/platform/database/transaction";
import { announceCompanyChange } from "@/lib/platform/services/live";
import type { Webhook } from "@/prisma/generated/client";
import { ABOUT_NO_REQUEST, notificationFor, notify } from "./notify";
import { webhookLabel } from "./webhook-label";

/** For a receiver that answered 410 Gone. Admins are told once, however many calls got that answer. */
export function turnOffWebhook(webhook: Webhook): Promise<void> {
  return transaction(async () => {
    const directory = await lockDirectory();
    const { count } = await db().webhook.updateMany({
      where: { id: webhook.id, off: false },
      data: { off: true },
    });
    if (count === 0) return;
    const news = { ...ABOUT_NO_REQUEST, kind: "webhook_off", detail: webhookLabel(webhook) } as const;
    await notify(
      directory,
      directory.roleHolders.admin.map((id) => notificationFor(personOf(directory, id), news)),
    );
    await announceCompanyChange();
  });
}
