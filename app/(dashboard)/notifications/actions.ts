"use server";

import { action } from "@/app/_server/action";
import { markNotificationsRead, setMailChoice } from "@/lib/notifications/list-notifications";

export const markNotificationsReadAction = action(markNotificationsRead);
export const setMailChoiceAction = action(setMailChoice);
