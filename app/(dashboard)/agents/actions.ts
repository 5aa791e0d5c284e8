"use server";

import { action } from "@/app/_server/action";
import { decideInterrupt } from "@/lib/agents/answer-interrupt";
import { cancelInterrupt } from "@/lib/agents/cancel-interrupt";

export const decideInterruptAction = action(decideInterrupt);
export const cancelInterruptAction = action(cancelInterrupt);
