import { derivedSecret } from "@/lib/platform/secrets";

/** Never shown and different on every install: the demo's buttons sign in with it. */
export function demoPassword(): string {
  return derivedSecret("demo accounts");
}
