import type { MetadataRoute } from "next";
import { SURFACE } from "./_server/theme-colors";

export default function manifest(): MetadataRoute.Manifest {
  return {
    id: "/",
    name: "Countersign",
    short_name: "Countersign",
    description: "Submit and approve expenses",
    start_url: "/",
    display: "standalone",
    theme_color: SURFACE.light,
    background_color: SURFACE.light,
    icons: [
      { src: "/icon-192.png", sizes: "192x192", type: "image/png" },
      { src: "/icon-512.png", sizes: "512x512", type: "image/png" },
      { src: "/icon-maskable-512.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
    ],
    shortcuts: [
      { name: "New request", url: "/requests/new" },
      { name: "Inbox", url: "/inbox" },
    ],
  };
}
