"use client";

import type { ReactNode } from "react";
import { BackLink } from "../ui/page";
import { RequestPanel } from "./detail/request-panel";

export function RequestScreen({ id }: { id: string }): ReactNode {
  return (
    <div className="mx-auto max-w-3xl has-[aside]:max-w-6xl px-4 py-5 md:px-8 md:py-8">
      <BackLink href="/requests" label="Requests" />
      <RequestPanel id={id} heading="h1" />
    </div>
  );
}
