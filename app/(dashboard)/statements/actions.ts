"use server";

import { action } from "@/app/_server/action";
import { dismissCardLines } from "@/lib/expenses/cards/card-lines";

export const dismissCardLinesAction = action(dismissCardLines);
