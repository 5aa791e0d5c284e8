import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { personBySession } from "@/lib/auth/identify";
import type { Person } from "@/lib/company/directory";
import { Problem } from "@/lib/platform/problem";

/** Who is looking at this page. Each page asks, because a layout is not run again on navigation. */
export const requireViewer = cache(async (): Promise<Person> => {
  const received = await headers();
  const viewer = await personBySession(received);
  if (viewer) return viewer;
  // The launcher sets this header, since Next.js does not tell a server component its own address.
  const path = received.get("x-countersign-path") ?? "/";
  redirect(path === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(path)}`);
});

export function unlessMissing<Value>(query: Promise<Value>): Promise<Value | null> {
  return query.catch((error: unknown) => {
    if (error instanceof Problem && error.code === "not_found") return null;
    throw error;
  });
}

export async function orNotFound<Value>(query: Promise<Value>): Promise<Value> {
  return (await unlessMissing(query)) ?? notFound();
}
