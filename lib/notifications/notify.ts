import { v7 as uuid } from "uuid";
import { type Person, personOf, type Staff } from "@/lib/org/company/directory";
import { now } from "@/lib/platform/clock";
import { config } from "@/lib/platform/config";
import { insertInto, type Write, writeTogether } from "@/lib/platform/database/write-together";
import { extended } from "@/lib/platform/extended";
import { groupBy } from "@/lib/platform/group-by";
import { announcePersonalChange } from "@/lib/platform/services/live";
import { queueDeliveries } from "./queue-deliveries";
import type { NotificationView } from "./schema";

/** A row of the notification table. */
export interface Notification extends Pick<NotificationView, "id" | "kind" | "detail" | "at" | "read"> {
  personId: string;
  requestId: string | null;
  interruptId?: string;
  actorId: string | null;
  total: number | null;
  inDigest: boolean;
}

const ALWAYS_MAILED: Notification["kind"][] = [
  "bank_changed",
  "payout_outdated",
  "recovery_link",
  "recovery_used",
  "webhook_off",
];

/** A change of bank details or a recovery may not be the person's own doing, so no preference holds that mail back. */
function isMailedAtOnce({ mail }: Person, kind: Notification["kind"]): boolean {
  return mail === "at_once" || ALWAYS_MAILED.includes(kind);
}

export function notificationFor(
  person: Person,
  news: Pick<Notification, "kind" | "requestId" | "actorId" | "detail" | "total">,
): Notification {
  const inDigest = person.mail === "digest" && !isMailedAtOnce(person, news.kind);
  return extended(news, { id: uuid(), personId: person.id, at: now().toISOString(), read: false, inDigest });
}

export const ABOUT_NO_REQUEST = { requestId: null, actorId: null, detail: null, total: null };

/** For news that no request's change brings. */
export async function notify(directory: Staff, notifications: Notification[]): Promise<void> {
  await writeTogether({ told: notificationWrite(notifications) });
  await mailNotifications(directory, notifications);
  await announcePersonalChange(
    "notifications",
    notifications.map(({ personId }) => personId),
  );
}

export function notificationWrite(notifications: Notification[]): Write {
  return insertInto("notification", notifications);
}

/** One mail for each person, however many notifications they have. It is written when it is sent. */
export async function queueNotificationMails(
  directory: Staff,
  notifications: Pick<Notification, "id" | "personId">[],
  summary: string,
): Promise<void> {
  if (!config().mail) return;
  const byPerson = groupBy(notifications, ({ personId }) => personId);
  await queueDeliveries(
    [...byPerson].map(([personId, theirs]) => ({
      channel: "mail",
      target: personOf(directory, personId).email,
      summary,
      payload: { personId, notificationIds: theirs.map(({ id }) => id) },
    })),
  );
}

export function mailNotifications(directory: Staff, notifications: Notification[]): Promise<void> {
  const atOnce = notifications.filter(({ personId, kind }) =>
    isMailedAtOnce(personOf(directory, personId), kind),
  );
  return queueNotificationMails(directory, atOnce, "Notification");
}
