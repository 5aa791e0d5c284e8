"use server";

import { action } from "@/app/_server/action";
import { correctRate, deleteRate } from "@/lib/expenses/rates/correct-rate";
import { setRate } from "@/lib/expenses/rates/set-rate";

export const setRateAction = action(setRate);

export const correctRateAction = action(correctRate);
export const deleteRateAction = action(deleteRate);
