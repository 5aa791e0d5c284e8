const layer = (name, from, mayNotImport, except) => ({
  name,
  severity: "error",
  from: { path: from },
  to: { path: mayNotImport, ...(except && { pathNot: except }) },
});

// Imports run one way: app → components → features → workflow → policy/core, and platform → money, language.
export default {
  forbidden: [
    layer("money-and-language-stand-alone", "^lib/(money|language)/", "^lib/", "^lib/(money|language)/"),
    layer("platform-knows-no-feature", "^lib/platform/", "^lib/", "^lib/(platform|money|language)/"),
    layer("policy-core-is-pure", "^lib/policy/core/", "^lib/", "^lib/(policy/core|money|language)/"),
    layer("workflow-is-pure", "^lib/workflow/", "^lib/", "^lib/(workflow|policy/core|money|language)/"),
    layer("lib-knows-no-screen", "^lib/", "^(app|components|bin)/"),
    // In the browser, an import of a server action is only its address.
    layer("components-know-no-route", "^components/", "^(app|bin)/", "/actions\\.ts$"),
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
  ],
  options: { tsConfig: { fileName: "tsconfig.json" }, exclude: "node_modules|prisma/generated" },
};
