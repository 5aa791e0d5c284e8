export default {
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["@langchain/langgraph", "@langchain/langgraph-checkpoint-postgres"],
};
