import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "@/lib/language/translate";
import { DownloadLink } from "./button";

/** `of` is what the links are called after, for someone who cannot see where they stand. */
export function ExportLinks({
  path,
  query = "",
  of,
}: {
  path: string;
  query?: string;
  of: string;
}): ReactNode {
  return (
    <span className="flex shrink-0">
      {["CSV", "XLSX"].map((format) => (
        <DownloadLink
          key={format}
          variant="quiet"
          icon={Download}
          aria-label={t("{format} of {of}", { format, of })}
          href={`/api/v1${path}.${format.toLowerCase()}?${query}`}
          className="px-2!"
        >
          {format}
        </DownloadLink>
      ))}
    </span>
  );
}
