"use server";

import { revalidatePath } from "next/cache";
import { approve, submit } from "../approvals";
import { signedIn } from "./signed-in";

export async function submitAction(input) {
  const value = await submit(await signedIn(), input);
  revalidatePath("/inbox");
  return { ok: true, value };
}

export async function decideAction(id) {
  const value = await approve(await signedIn(), id);
  revalidatePath("/inbox");
  return { ok: true, value };
}
