"use client";

import NextLink from "next/link";
import { type ComponentProps, createContext, type ReactNode, use } from "react";

/** Is told the address of each link that is followed. */
export const OnFollow = createContext<((href: string) => void) | null>(null);

/** Every page is made for its viewer, so one that Next.js had prefetched would open with what was true minutes ago. */
export function Link(props: ComponentProps<typeof NextLink> & { href: string }): ReactNode {
  const onFollow = use(OnFollow);
  return <NextLink prefetch={false} onNavigate={() => onFollow?.(props.href)} {...props} />;
}
