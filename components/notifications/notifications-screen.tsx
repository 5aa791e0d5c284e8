"use client";

import clsx from "clsx";
import { Bell } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { markNotificationsReadAction } from "@/app/(dashboard)/notifications/actions";
import { t } from "@/lib/language";
import { describeNotification, linkOf } from "@/lib/notifications/describe-notification";
import type { NotificationView } from "@/lib/notifications/schema";
import { useList } from "../data/api";
import { useCommand } from "../data/use-command";
import { Badge } from "../ui/badge";
import { EmptyState } from "../ui/empty-state";
import { Link } from "../ui/link";
import { Page } from "../ui/page";
import { Rows } from "../ui/rows";
import { Moment } from "../ui/values";

function Row({ notification }: { notification: NotificationView }): ReactNode {
  const { detail, at, read, settled } = notification;
  // It keeps its mark for this visit, although opening the page has made it read.
  const [isNew] = useState(!read && !settled);
  return (
    <li>
      <Link
        href={linkOf(notification).path}
        className="flex gap-3 px-4 py-3 -outline-offset-2 hover:bg-canvas"
      >
        <span className={clsx("mt-1.5 size-2 shrink-0 rounded-full", isNew && "bg-solid")}>
          {isNew && <span className="sr-only">{t("New:")}</span>}
        </span>
        <span className="flex min-w-0 flex-1 justify-between gap-x-4 max-sm:flex-col">
          <span className="min-w-0">
            <span className={clsx(isNew && "font-medium", settled && "text-soft")} suppressHydrationWarning>
              {describeNotification(notification)}
            </span>{" "}
            {settled && <Badge>{t("Done")}</Badge>}
            {detail && <span className="line-clamp-3 break-words text-[13px] text-soft">{detail}</span>}
          </span>
          <span className="text-[13px] text-soft">
            <Moment at={at} withTime />
          </span>
        </span>
      </Link>
    </li>
  );
}

export function NotificationsScreen(): ReactNode {
  const list = useList("/notifications");
  const command = useCommand("notifications");
  const newestUnread = list.items?.find(({ read }) => !read)?.id;
  const markRead = useEffectEvent((through: string) =>
    command.run(() => markNotificationsReadAction({ through })),
  );
  useEffect(() => {
    if (newestUnread) void markRead(newestUnread);
  }, [newestUnread]);
  return (
    <Page narrow title={t("Notifications")}>
      <Rows
        list={list}
        label={t("Notifications")}
        empty={
          <EmptyState icon={Bell} title={t("Nothing yet")}>
            {t("Requests, decisions, questions and payments show here.")}
          </EmptyState>
        }
      >
        {(notification) => <Row key={notification.id} notification={notification} />}
      </Rows>
    </Page>
  );
}
