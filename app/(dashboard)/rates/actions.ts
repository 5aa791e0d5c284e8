"use server";

import { action } from "@/app/_server/action";
import { setRate } from "@/lib/rates/set-rate";

export const setRateAction = action(setRate);
