import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { personBySession } from "@/lib/auth/identify";
import type { Person } from "@/lib/org/company/directory";
import { adoptLanguage } from "@/lib/platform/call-locale";
import { Problem } from "@/lib/platform/problem";

const identifyViewer = cache(async (): Promise<Person | null> => {
  const viewer = await personBySession(await headers());
  if (viewer) adoptLanguage(viewer.language);
  return viewer;
});

/** Settles the page's language, also when the database is down. */
export function findViewer(): Promise<Person | null> {
  return identifyViewer().catch(() => null);
}

/** Who is looking at this page. Each page asks, because a layout is not run again on navigation. */
export async function requireViewer(): Promise<Person> {
  const viewer = await identifyViewer();
  if (viewer) return viewer;
  // The launcher sets this header, since Next.js does not tell a server component its own address.
  // Its router adds `_rsc` to what it fetches, which is no part of the page's address.
  const path = ((await headers()).get("x-countersign-path") ?? "/").replace(/[?&]_rsc(=[^&]*)?$/, "");
  redirect(path === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(path)}`);
}

export function unlessMissing<Value>(query: Promise<Value>): Promise<Value | null> {
  return query.catch((error: unknown) => {
    if (error instanceof Problem && error.code === "not_found") return null;
    throw error;
  });
}

export async function orNotFound<Value>(query: Promise<Value>): Promise<Value> {
  return (await unlessMissing(query)) ?? notFound();
}
