"use server";

import { action } from "@/app/_server/action";
import { discardDraft, saveDraft } from "@/lib/drafts/drafts";
import { commentOnRequest } from "@/lib/requests/comment-on-request";
import { decideInBulk } from "@/lib/requests/decide-in-bulk";
import { decideRequest } from "@/lib/requests/decide-request";
import { finishForLeaver } from "@/lib/requests/finish-for-leaver";
import { releasePreApproval } from "@/lib/requests/release-pre-approval";
import { reopenRequest, undoDecisions } from "@/lib/requests/reopen-request";
import { resubmitRequest } from "@/lib/requests/resubmit-request";
import { submitRequest } from "@/lib/requests/submit-request";
import { withdrawRequest } from "@/lib/requests/withdraw-request";

export const submitAction = action(submitRequest);
export const decideAction = action(decideRequest);
export const decideInBulkAction = action(decideInBulk);
export const resubmitAction = action(resubmitRequest);
export const withdrawAction = action(withdrawRequest);
export const reopenAction = action(reopenRequest);
export const undoDecisionsAction = action(undoDecisions);
export const releaseAction = action(releasePreApproval);
export const commentAction = action(commentOnRequest);
export const saveDraftAction = action(saveDraft);
export const discardDraftAction = action(discardDraft);
export const finishAction = action(finishForLeaver);
