// Plain JavaScript, because an installed package reads this file too, and has no compiler.
import { PHASE_PRODUCTION_BUILD } from "next/constants.js";

/** @type {import("next").NextConfig} */
const config = {
  poweredByHeader: false,
  // `npm test` checks types once, for the launcher and the app together.
  typescript: { ignoreBuildErrors: true },
  // The launcher loads these too, so bundling them would put two copies in memory.
  serverExternalPackages: [
    "@langchain/langgraph",
    "@langchain/langgraph-checkpoint-postgres",
    "pg-boss",
    "@dagrejs/dagre",
    "any-ascii",
    "hucre",
    "iconv-lite",
    "jschardet",
    "numfmt",
  ],
  // Servers built from one source agree, and a tab from another release reloads when it next navigates.
  generateBuildId: () => process.env.SOURCE_FINGERPRINT ?? null,

  // People have bookmarks to the screen that Unfiled replaced.
  redirects: async () => [{ source: "/statements/:rest*", destination: "/unfiled/:rest*", permanent: false }],

  experimental: {
    // Room for a request of 500 lines, as in the API.
    serverActions: { bodySizeLimit: "2mb" },
    // A page is loaded when it is first opened, so that those which a company never uses take no memory.
    preloadEntriesOnStart: false,
    // The package's folder may be read-only.
    isrFlushToDisk: false,
    // A `webpack` function would turn this off, and the build would need more memory.
    webpackBuildWorker: true,
  },
};

/** @type {(phase: string) => Promise<import("next").NextConfig>} */
export default async function configFor(phase) {
  if (phase !== PHASE_PRODUCTION_BUILD) return config;
  const { tsImport } = await import("tsx/esm/api");
  const { portableIds } = await tsImport("./scripts/portable-ids.ts", import.meta.url);
  const { SHARED_CHUNKS } = await tsImport("./scripts/shared-chunks.ts", import.meta.url);
  return {
    ...config,
    webpack(webpack, { isServer, dir }) {
      webpack.plugins.push(portableIds(dir, isServer));
      if (!isServer) Object.assign(webpack.optimization.splitChunks.cacheGroups, SHARED_CHUNKS);
      return webpack;
    },
  };
}
