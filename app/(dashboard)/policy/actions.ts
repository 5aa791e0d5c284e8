"use server";

import { action } from "@/app/_server/action";
import { publishPolicy } from "@/lib/policy/publish-policy";

export const publishPolicyAction = action(publishPolicy);
