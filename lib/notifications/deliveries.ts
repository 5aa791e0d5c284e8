import { z } from "zod";
import { t } from "@/lib/language";
import { command } from "@/lib/org/company/command";
import type { Person } from "@/lib/org/company/directory";
import { allow, isAdmin } from "@/lib/org/company/permissions";
import { daysFromNow } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/database/database";
import { isUuid, parseInput } from "@/lib/platform/input";
import { type Page, readCursor, toPage } from "@/lib/platform/paging";
import { Problem } from "@/lib/platform/problem";
import { databaseTime } from "@/lib/platform/services/schedule";
import { queueLetters, wakeSenders } from "./queue-deliveries";
import { type DeliveryView, deliveriesQuery, failuresSchema } from "./schema";

const KEPT_DAYS = 90;

export function requireMessagingAdmin(person: Person): void {
  allow(isAdmin(person), t("Only an admin can manage email and webhooks."));
}

export async function listDeliveries(caller: Person, input: unknown): Promise<Page<DeliveryView>> {
  requireMessagingAdmin(caller);
  const { cursor, limit, troubled } = parseInput(deliveriesQuery, input);
  const rows = await db().delivery.findMany({
    where: {
      id: { lt: readCursor(cursor, z.guid()) ?? undefined },
      error: troubled ? { not: null } : undefined,
    },
    omit: { sealed: true, lane: true, heldUntil: true },
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  const views = rows.map((row) => ({
    ...row,
    failures: failuresSchema.parse(row.failures ?? []),
    createdAt: row.createdAt.toISOString(),
    nextTryAt: row.nextTryAt?.toISOString() ?? null,
  }));
  return toPage(views, limit, ({ id }) => id);
}

/** For a call that an admin asks for, which waits for no Retry-After. */
export async function readyWebhook(id: string): Promise<void> {
  if (await db().webhook.count({ where: { id, off: true } }))
    throw new Problem("conflict", t("This webhook is turned off. Turn it on first."));
  await db().webhook.updateMany({ where: { id }, data: { pausedUntil: null } });
}

/** Tries again now, under the same id. */
export function retryDelivery(caller: Person, id: string): Promise<{ id: string }> {
  return command(caller, async ({ actor }) => {
    requireMessagingAdmin(actor);
    const delivery = isUuid(id) ? await db().delivery.findFirst({ where: { id } }) : null;
    if (!delivery) throw new Problem("not_found", t("There is no such delivery."));
    if (!delivery.sealed) throw new Problem("conflict", t("That has already been dealt with."));
    if (isUuid(delivery.lane)) await readyWebhook(delivery.lane);
    await db().delivery.updateMany({
      where: { id, attempts: delivery.attempts },
      data: { status: "pending", nextTryAt: await databaseTime() },
    });
    await wakeSenders([delivery]);
    return { id };
  });
}

export function sendTestMail(caller: Person): Promise<{ to: string }> {
  return command(caller, async ({ actor }) => {
    requireMessagingAdmin(actor);
    if (!config().mail) throw new Problem("conflict", t("SMTP_URL is not set, so no email can be sent."));
    const letter = { subject: t("A test from Countersign"), blocks: [{ text: t("Email works.") }] };
    await queueLetters([{ to: actor.email, letter }]);
    return { to: actor.email };
  });
}

export async function forgetOldMessages(): Promise<void> {
  const before = daysFromNow(-KEPT_DAYS);
  await db().delivery.deleteMany({ where: { createdAt: { lt: before } } });
  await db().notification.deleteMany({ where: { at: { lt: before } } });
}
