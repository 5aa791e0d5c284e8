import type { NextConfig } from "next";
import { portableIds } from "./scripts/portable-ids";

const config: NextConfig = {
  poweredByHeader: false,
  // `npm test` checks types once, for the launcher and the app together.
  typescript: { ignoreBuildErrors: true },
  // The launcher loads these too, so bundling them would put two copies in memory.
  serverExternalPackages: ["@langchain/langgraph", "@langchain/langgraph-checkpoint-postgres", "pg-boss"],
  // Servers built from one source agree, and a tab from another release reloads when it next navigates.
  generateBuildId: () => process.env.SOURCE_FINGERPRINT ?? null,
  webpack(webpack, { dev, isServer, dir }) {
    if (!dev) webpack.plugins.push(portableIds(dir, isServer));
    return webpack;
  },
  experimental: {
    // Room for a request of 500 lines, as in the API.
    serverActions: { bodySizeLimit: "2mb" },
    // The package's folder may be read-only.
    isrFlushToDisk: false,
    // A `webpack` function would turn this off, and the build would need more memory.
    webpackBuildWorker: true,
  },
};

export default config;
