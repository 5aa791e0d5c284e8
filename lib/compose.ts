import { rerouteInterrupts } from "@/lib/agents/keep-cards-current";
import { interruptsSaved } from "@/lib/agents/save-interrupts";
import { bookExpenses } from "@/lib/ledger/journal/book-expenses";
import { tallyDecisions } from "@/lib/ledger/reports/tally-store";
import { tellOfInterrupts } from "@/lib/notifications/tell-of-interrupts";
import { chainActivities } from "./audit/chain-activities";
import { chainRequests } from "./audit/chain-requests";
import { endAccess } from "./auth/end-access";
import { rerouteRequests } from "./expenses/commands/reroute-requests";
import { requestsSaved, savingRequests } from "./expenses/store/save-requests";
import { announceToWebhooks } from "./notifications/announce-to-webhooks";
import { mailInvitations } from "./notifications/mail-invitations";
import { notifyOfRequests } from "./notifications/notifications-of";
import { tellStandIn } from "./notifications/tell-stand-in";
import { activityHappened } from "./org/company/activity";
import { orgChartChanged } from "./org/company/change-company";
import { coverChanged } from "./org/people/delegations";
import { peopleInvited } from "./org/people/invite-person";
import { personDeactivated } from "./org/people/update-person";

/** Says what each change sets off in the features above it. All of it runs in the change's own transaction. */
export function connectFeatures(): void {
  savingRequests.setListeners(chainRequests, notifyOfRequests, bookExpenses, tallyDecisions);
  requestsSaved.setListeners(announceToWebhooks);
  activityHappened.setListeners(chainActivities);
  interruptsSaved.setListeners(tellOfInterrupts);
  orgChartChanged.setListeners(rerouteRequests, rerouteInterrupts);
  peopleInvited.setListeners(mailInvitations);
  personDeactivated.setListeners(endAccess);
  coverChanged.setListeners(tellStandIn);
}
