import { headers } from "next/headers";
import { stock } from "../approvals";

export async function signedIn() {
  const received = await headers();
  const session = await stock().auth.api.getSession({ headers: received });
  if (!session) throw new Error("Signed out");
  return session.user.email;
}
