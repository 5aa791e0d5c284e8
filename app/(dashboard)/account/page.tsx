import type { ReactNode } from "react";
import { readTheme } from "@/app/_server/preferences";
import { firstPage, Prefetched, value } from "@/app/_server/prefetched";
import { titled } from "@/app/_server/titled";
import { requireViewer } from "@/app/_server/viewer";
import { AccountScreen } from "@/components/account/account-screen";
import { listTokens } from "@/lib/auth/tokens";
import { getSignInMethods } from "@/lib/auth/two-factor";
import { phrase } from "@/lib/language/phrase";
import { getPaymentDetails } from "@/lib/ledger/payouts/payment-details";
import { listDelegations } from "@/lib/org/people/delegations";

export const generateMetadata = titled(phrase("Account"));

export default async function AccountPage(): Promise<ReactNode> {
  const viewer = await requireViewer();
  return (
    <Prefetched
      reads={[
        value("/me/payment", await getPaymentDetails(viewer)),
        firstPage("/delegations", await listDelegations(viewer)),
      ]}
    >
      <AccountScreen
        signIn={await getSignInMethods(viewer)}
        tokens={await listTokens(viewer)}
        theme={await readTheme()}
      />
    </Prefetched>
  );
}
