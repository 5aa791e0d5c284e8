"use client";

import clsx from "clsx";
import {
  ArrowLeftRight,
  Banknote,
  Bell,
  BookOpen,
  Bot,
  Building2,
  ChartColumn,
  CreditCard,
  FolderOpen,
  History,
  Hourglass,
  Inbox,
  type LucideIcon,
  ReceiptText,
  Scale,
  Send,
  Settings,
  Users,
  Wallet,
} from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { t } from "@/lib/language";
import { canOversee, isAdmin } from "@/lib/org/company/permissions";
import { useApi, useMe } from "../data/api";
import { Link } from "../ui/link";

export interface Destination {
  href: string;
  label: string;
  icon: LucideIcon;
  count?: number;
  /** The pages of a group, which show as tabs above each of them. The group opens on the first. */
  pages?: Destination[];
}

export function useDestinations(): Record<"everyday" | "occasional" | "oversight", Destination[]> {
  const me = useMe();
  const counts = useApi("/inbox/counts").data;
  const agents: Destination[] = counts?.seesAgents
    ? [{ href: "/agents", label: t("Agents"), icon: Bot }]
    : [];
  const company: Destination[] = [
    { href: "/people", label: t("People"), icon: Users },
    { href: "/policy", label: t("Policy"), icon: Scale },
    { href: "/activity", label: t("Activity"), icon: History },
    ...agents,
    ...(isAdmin(me)
      ? [
          { href: "/deliveries", label: t("Email and webhooks"), icon: Send },
          { href: "/settings", label: t("Settings"), icon: Settings },
        ]
      : []),
  ];
  const finance: Destination[] = [
    { href: "/reports", label: t("Reports"), icon: ChartColumn },
    { href: "/books", label: t("Accounting"), icon: BookOpen },
    { href: "/budgets", label: t("Budgets"), icon: Wallet },
    { href: "/rates", label: t("Rates"), icon: ArrowLeftRight },
  ];
  const oversight: Destination[] = [
    { href: "/stuck", label: t("Needs attention"), icon: Hourglass, count: counts?.stuck },
    { href: "/payouts", label: t("Payouts"), icon: Banknote },
    { href: "/cards", label: t("Company cards"), icon: CreditCard },
    { href: "/reports", label: t("Finance"), icon: ChartColumn, pages: finance },
    { href: "/people", label: t("Company"), icon: Building2, pages: company },
  ];
  return {
    everyday: [
      { href: "/inbox", label: t("Inbox"), icon: Inbox, count: counts && counts.cards + counts.questions },
      { href: "/requests", label: t("Requests"), icon: ReceiptText, count: counts?.sentBack },
      ...(me.readOnly
        ? []
        : [{ href: "/unfiled", label: t("Unfiled"), icon: FolderOpen, count: counts?.unfiled }]),
    ],
    occasional: [
      { href: "/notifications", label: t("Notifications"), icon: Bell, count: counts?.unread },
      // An overseer has it under Company, which keeps their sidebar to nine entries.
      ...(canOversee(me) ? [] : agents),
    ],
    oversight: canOversee(me) ? oversight : [],
  };
}

export function useCurrentMark(): (href: string) => "page" | undefined {
  const pathname = usePathname();
  return (href) =>
    pathname.startsWith(href) && (pathname === href || pathname !== "/requests/new") ? "page" : undefined;
}

export function Count({ value, className }: { value?: number; className?: string }): ReactNode {
  if (!value) return null;
  return (
    <span
      className={clsx(
        "figure min-w-5 rounded-full bg-solid px-1.5 text-center font-medium text-[11px] text-on-solid leading-[18px]",
        className,
      )}
    >
      {value > 999 ? "999+" : value}
    </span>
  );
}

export function NavigationList(props: { destinations: Destination[]; onNavigate?(): void }): ReactNode {
  const { destinations, onNavigate } = props;
  const current = useCurrentMark();
  return (
    <ul className="grid gap-0.5">
      {destinations.map(({ href, label, icon: Icon, count, pages }) => (
        <li key={href}>
          <Link
            href={href}
            onClick={onNavigate}
            aria-current={pages ? pages.some((page) => current(page.href)) || undefined : current(href)}
            className="flex h-11 items-center gap-2.5 rounded-lg px-2.5 font-medium text-soft hover:bg-raised hover:text-ink aria-[current]:bg-line aria-[current]:text-ink md:h-8"
          >
            <Icon className="size-4" /> {label}
            <Count value={count} className="ml-auto" />
          </Link>
        </li>
      ))}
    </ul>
  );
}
