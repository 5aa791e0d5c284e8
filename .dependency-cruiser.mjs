/** Rules that let each folder import only those after it in the list. */
function oneWay(parent, folders) {
  return folders.slice(1).map((folder, index) => ({
    name: `${parent}/${folder} imports only folders below it`,
    severity: "error",
    from: { path: `^${parent}/${folder}/` },
    to: { path: `^${parent}/(${folders.slice(0, index + 1).join("|")})[/.]` },
  }));
}

function forbid(name, from, to) {
  return { name, severity: "error", from, to };
}

// biome-ignore format: from top to bottom
const LIB = [
  "compose", "ops", "auth", "ledger", "audit", "notifications", "expenses", "agents", "policy", "org", "intake",
  "hitl", "platform", "money", "language",
];
// biome-ignore format: from top to bottom
const EXPENSES = [
  "unfiled", "company-cards", "rates", "receipts", "cards", "commands", "queries", "drafts", "facts", "findings", "approvals", "store",
  "budgets", "model", "graph",
];

export default {
  forbidden: [
    ...oneWay("lib", LIB),
    ...oneWay("lib/expenses", EXPENSES),
    ...oneWay("lib/ledger", ["reports", "payouts", "exports", "journal"]),
    ...oneWay("lib/platform", ["services", "database"]),
    forbid(
      "the platform's own files import none of its folders",
      { path: "^lib/platform/[^/]+$" },
      { path: "^lib/platform/[^/]+/" },
    ),
    ...oneWay("lib/org", ["people", "company"]),
    ...oneWay("lib/intake", ["receipts", "mail", "statements", "rates", "tables"]),
    forbid(
      "every folder has a place in the list",
      { path: "^lib/", pathNot: `^lib/(${LIB.join("|")})[/.]` },
      {},
    ),
    forbid(
      "hitl stands alone",
      { path: "^lib/hitl/" },
      { path: "^lib/", pathNot: "^lib/(hitl|platform|language)/" },
    ),
    forbid(
      "the graph and routing touch no database",
      { path: "^lib/(expenses/graph|policy/core)/" },
      { path: "^lib/platform/database/", reachable: true },
    ),
    forbid("lib knows no screen", { path: "^lib/" }, { path: "^(app|components|bin)/" }),
    // In the browser, an import of a server action is only its address, and of a type nothing at all.
    forbid(
      "components know no route",
      { path: "^components/" },
      { path: "^(app|bin)/", pathNot: "/actions\\.ts$", dependencyTypesNot: ["type-only"] },
    ),
    forbid("no circle of files", {}, { circular: true }),
  ],
  options: {
    tsConfig: { fileName: "tsconfig.json" },
    exclude: "node_modules|prisma/generated",
    tsPreCompilationDeps: true,
  },
};
