import clsx from "clsx";
import type { ReactNode } from "react";

/** A bar for figures that are also given in words. `adding` shows in the accent colour, after `used`. */
export function Meter({ used, adding = 0, of }: { used: number; adding?: number; of: number }): ReactNode {
  const scale = Math.max(of, used + adding, 1);
  const strong = used + adding > of ? "bg-bad" : "bg-solid";
  return (
    <div aria-hidden className="flex h-1.5 overflow-hidden rounded-full bg-raised">
      <div className={clsx(adding ? "bg-edge" : strong)} style={{ width: `${(100 * used) / scale}%` }} />
      <div className={strong} style={{ width: `${(100 * adding) / scale}%` }} />
    </div>
  );
}
