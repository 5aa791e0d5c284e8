"use client";

import { Plus } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { t } from "@/lib/language";
import { useCompany, useMe } from "../data/api";
import { WorkOffline } from "../offline/work-offline";
import { Keyboard } from "../shortcuts/keyboard";
import { ButtonLink } from "../ui/button";
import { AccountRow } from "./account-row";
import { ConnectionNotice } from "./connection-notice";
import { GroupTabs } from "./group-tabs";
import { LoadingScreen } from "./loading-screen";
import { Logo } from "./logo";
import { NavigationList, useDestinations } from "./navigation";
import { RememberRegion } from "./remember-region";
import { TabBar } from "./tab-bar";
import { WaitingCount } from "./waiting-count";

const AccountCheckNotices = dynamic(() =>
  import("../people/account-checks").then(({ AccountCheckNotices }) => AccountCheckNotices),
);

function Sidebar(): ReactNode {
  const { everyday, occasional, oversight } = useDestinations();
  return (
    <nav
      aria-label={t("Main")}
      className="fixed inset-y-0 left-0 hidden w-56 flex-col gap-4 overflow-y-auto border-r bg-canvas p-3 md:flex"
    >
      <p className="flex items-center gap-2.5 px-1.5 pt-1.5 font-semibold">
        <Logo /> <span className="truncate">{useCompany().name}</span>
      </p>
      {!useMe().readOnly && (
        <ButtonLink href="/requests/new" icon={Plus}>
          {t("New request")}
        </ButtonLink>
      )}
      <NavigationList destinations={[...everyday, ...occasional]} />
      {oversight.length > 0 && (
        <div className="border-t pt-4">
          <NavigationList destinations={oversight} />
        </div>
      )}
      <div className="mt-auto">
        <AccountRow />
      </div>
    </nav>
  );
}

export function Shell({ children }: { children: ReactNode }): ReactNode {
  const { recoveries, emailChanges } = useMe().accountChecks;
  return (
    <LoadingScreen>
      <a
        href="#content"
        className="fixed -top-20 left-3 z-40 rounded-lg bg-solid px-3 py-2 text-on-solid focus:top-3"
      >
        {t("Skip to content")}
      </a>
      <Sidebar />
      <main id="content" className="pb-14 md:pb-0 md:pl-56">
        <ConnectionNotice />
        {recoveries.length + emailChanges.length > 0 && <AccountCheckNotices />}
        <GroupTabs />
        {children}
      </main>
      <TabBar />
      <WaitingCount />
      <RememberRegion />
      <WorkOffline />
      <Keyboard />
    </LoadingScreen>
  );
}
