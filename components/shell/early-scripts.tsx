"use client";

/**
 * Gets the scripts of client components into the page's HTML. Next.js lists there only those of components that are named
 * before anything is awaited, and a browser learns of the rest once React has loaded, which costs a slow network a second.
 */
export function EarlyScripts(_: { of: unknown[] }): null {
  return null;
}
