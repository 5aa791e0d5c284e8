"use client";

import { Camera, CirclePlus, Menu } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { t } from "@/lib/language";
import { useCompany, useMe } from "../data/api";
import { snap } from "../offline/snapped-receipts";
import { Dialog } from "../ui/dialog";
import { FileChooser } from "../ui/file-button";
import { Link } from "../ui/link";
import { AccountRow } from "./account-row";
import { Count, type Destination, NavigationList, useCurrentMark, useDestinations } from "./navigation";

const TAB =
  "relative flex flex-1 flex-col items-center justify-center gap-0.5 font-medium text-[11px] text-soft aria-[current]:text-accent";

/** The phone's navigation. */
export function TabBar(): ReactNode {
  const { everyday, occasional, oversight } = useDestinations();
  const { name } = useCompany();
  const current = useCurrentMark();
  const [menuOpen, setMenuOpen] = useState(false);
  const close = (): void => setMenuOpen(false);
  const { email, readOnly } = useMe();
  const router = useRouter();
  const newRequest: Destination[] = readOnly
    ? []
    : [{ href: "/requests/new", label: t("New request"), icon: CirclePlus }];

  async function keep(files: File[]): Promise<void> {
    await snap(email, files);
    toast.success(t("The receipt goes to Unfiled"), {
      action: { label: t("Open"), onClick: () => router.push("/unfiled") },
    });
  }
  return (
    <nav
      aria-label={t("Main")}
      className="fixed inset-x-0 bottom-0 z-20 flex h-14 border-t bg-surface md:hidden"
    >
      {everyday.map(({ href, label, icon: Icon, count }) => (
        <Link key={href} href={href} aria-current={current(href)} className={TAB}>
          <Icon className="size-5" /> {label}
          <Count value={count} className="absolute top-1 left-1/2 ml-1.5" />
        </Link>
      ))}
      {!readOnly && (
        <FileChooser accept="image/*" capture="environment" onFiles={keep}>
          {(choose) => (
            <button type="button" className={TAB} onClick={choose}>
              <Camera className="size-5" /> {t("Snap")}
            </button>
          )}
        </FileChooser>
      )}
      <button type="button" className={TAB} onClick={() => setMenuOpen(true)}>
        <Menu className="size-5" /> {t("More")}
        <Count
          value={[...occasional, ...oversight].reduce((sum, { count = 0 }) => sum + count, 0)}
          className="absolute top-1 right-2"
        />
      </button>
      {menuOpen && (
        <Dialog title={name} onClose={close}>
          <div className="grid grid-cols-1 gap-3">
            <NavigationList destinations={[...newRequest, ...occasional, ...oversight]} onNavigate={close} />
            <AccountRow onNavigate={close} />
          </div>
        </Dialog>
      )}
    </nav>
  );
}
