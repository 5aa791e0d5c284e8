import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  // `npm test` checks types once, for the launcher and the app together.
  typescript: { ignoreBuildErrors: true },
  // The launcher loads these too, so bundling them would put two copies in memory.
  serverExternalPackages: ["@langchain/langgraph", "@langchain/langgraph-checkpoint-postgres", "pg-boss"],
  // Room for a request of 500 lines, as in the API.
  experimental: { serverActions: { bodySizeLimit: "2mb" } },
};

export default config;
