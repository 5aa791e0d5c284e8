"use server";

import { action } from "@/app/_server/action";
import { updateSettings } from "@/lib/ops/company/update-settings";
import * as lists from "@/lib/org/company/lists";

export const updateSettingsAction = action(updateSettings);
export const saveCategoryAction = action(lists.saveCategory);
export const saveDepartmentAction = action(lists.saveDepartment);
export const removeDepartmentAction = action(lists.removeDepartment);
export const saveAllowanceAction = action(lists.saveAllowance);
export const removeAllowanceAction = action(lists.removeAllowance);
