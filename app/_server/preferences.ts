import { cookies } from "next/headers";
import { THEMES, type Theme } from "@/components/account/themes";

export async function readTheme(): Promise<Theme> {
  const chosen = (await cookies()).get("theme")?.value;
  return THEMES.find((theme) => theme === chosen) ?? "system";
}
