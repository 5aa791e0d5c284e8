"use server";

import { action } from "@/app/_server/action";
import { updateSettings } from "@/lib/company/update-settings";

export const updateSettingsAction = action(updateSettings);
