import { z } from "zod";
import type { Phrase } from "@/lib/language";
import { say, t } from "@/lib/language";
import { toMoney } from "@/lib/money/amount";
import { currencyOf } from "@/lib/money/currencies";
import { type Person, personOf, type Staff } from "@/lib/org/company/directory";
import { loadDirectory } from "@/lib/org/company/load-directory";
import { requireOverseer } from "@/lib/org/company/permissions";
import { today } from "@/lib/platform/clock";
import { db } from "@/lib/platform/database/database";
import { isUuid, parseInput } from "@/lib/platform/input";
import { type Page, pageQuery, readCursor, toPage } from "@/lib/platform/paging";
import { Problem } from "@/lib/platform/problem";
import type { Payout } from "@/prisma/generated/client";
import { recheckFlag } from "./assess-requests";
import { countAdjustments } from "./returns-store";
import type { ListedPayout, PaymentView, PayoutDetail, PayoutView } from "./schema";
import { lockPayoutRow, outdatedPayments, selectRequestsOfPayments } from "./store";

export type PayoutRow = Omit<Payout, "sealed">;

export function referenceOf(payoutNumber: number, position: number): string {
  return `P${payoutNumber}-${position}`;
}

export function presentPayout(directory: Staff, payout: PayoutRow): PayoutView {
  const { id, number, format, status, requestCount } = payout;
  return {
    ...{ id, number, format, status, requestCount },
    total: toMoney(Number(payout.total), currencyOf(payout.currency)),
    payOn: today("UTC", payout.payOn),
    createdBy: personOf(directory, payout.createdById).name,
    createdAt: payout.createdAt.toISOString(),
    downloadedAt: payout.downloadedAt?.toISOString() ?? null,
    closedBy: payout.closedById && personOf(directory, payout.closedById).name,
    closedAt: payout.closedAt?.toISOString() ?? null,
  };
}

async function readPayout(id: string): Promise<PayoutRow> {
  const payout = isUuid(id) ? await db().payout.findFirst({ where: { id }, omit: { sealed: true } }) : null;
  if (!payout) throw new Problem("not_found", t("There is no such payout."));
  return payout;
}

export async function lockPayout(id: string): Promise<PayoutRow> {
  if (isUuid(id)) await lockPayoutRow(id);
  return readPayout(id);
}

export async function getPayout(caller: Person, id: string): Promise<PayoutDetail> {
  requireOverseer(caller);
  const payout = await readPayout(id);
  const outdated = await outdatedPayments({ payoutId: payout.id });
  const directory = await loadDirectory();
  return {
    ...presentPayout(directory, payout),
    ...(await countAdjustments([payout]))(payout.id),
    bankChangedFor: outdated.map(({ personId }) => personOf(directory, personId).name),
  };
}

export async function listPayouts(caller: Person, input: unknown): Promise<Page<ListedPayout>> {
  requireOverseer(caller);
  const { cursor, limit } = parseInput(pageQuery, input);
  const payouts = await db().payout.findMany({
    where: { number: { lt: readCursor(cursor, z.int32()) ?? undefined } },
    omit: { sealed: true },
    orderBy: { number: "desc" },
    take: limit + 1,
  });
  const directory = await loadDirectory();
  const countsOf = await countAdjustments(payouts);
  const views = payouts.map((payout) => ({ ...presentPayout(directory, payout), ...countsOf(payout.id) }));
  return toPage(views, limit, ({ number }) => number);
}

export async function listPayments(
  caller: Person,
  payoutId: string,
  input: unknown,
): Promise<Page<PaymentView>> {
  requireOverseer(caller);
  const { cursor, limit } = parseInput(pageQuery, input);
  const payout = await readPayout(payoutId);
  const payments = await db().payment.findMany({
    where: { payoutId, position: { gt: readCursor(cursor, z.int32()) ?? 0 } },
    include: { adjustments: { orderBy: { id: "asc" } } },
    orderBy: { position: "asc" },
    take: limit + 1,
  });
  const items = await selectRequestsOfPayments(payments);
  const outdated = new Set((await outdatedPayments({ payoutId: payout.id })).map(({ personId }) => personId));
  const directory = await loadDirectory();
  const currency = currencyOf(payout.currency);
  return toPage(
    payments,
    limit,
    ({ position }) => position,
    ({ id, position, personId, amount, deduction, bankHint, flags, adjustments }) => ({
      id,
      flags: [
        ...(outdated.has(personId) ? [t("Bank details changed since this file was made")] : []),
        ...(flags as Phrase[]).map(say),
        ...(items.find(({ paymentId }) => paymentId === id)?.rechecks ?? [])
          .flatMap((request) => recheckFlag(request) ?? [])
          .map(say),
      ],
      reference: referenceOf(payout.number, position),
      person: personOf(directory, personId).email,
      personName: personOf(directory, personId).name,
      amount: toMoney(Number(amount), currency),
      deduction: toMoney(Number(deduction), currency),
      bank: bankHint,
      requests: items.find(({ paymentId }) => paymentId === id)?.requests ?? [],
      adjustments: adjustments.map(({ id, kind, amount, reason, byId, at }) => ({
        ...{ id, kind, reason },
        amount: toMoney(Number(amount), currency),
        by: personOf(directory, byId).name,
        at: at.toISOString(),
      })),
    }),
  );
}
