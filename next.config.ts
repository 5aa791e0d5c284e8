import type { NextConfig } from "next";

const config: NextConfig = {
  poweredByHeader: false,
  // `npm test` checks types once, for the launcher and the app together.
  typescript: { ignoreBuildErrors: true },
  // The launcher loads these too, so bundling them would put two copies in memory.
  serverExternalPackages: ["@langchain/langgraph", "@langchain/langgraph-checkpoint-postgres"],
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "X-Frame-Options", value: "DENY" },
        { key: "Referrer-Policy", value: "same-origin" },
      ],
    },
  ],
};

export default config;
