import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { approvalGraph } from "@/lib/expenses/graph/graph";

test("the manual's picture is that of the compiled graph", async () => {
  const generated = (await approvalGraph.compile().getGraphAsync()).drawMermaid({ withStyles: false });
  const [, printed] = /```mermaid\n(.*?)```/s.exec(readFileSync("docs/architecture.md", "utf8"));
  expect(printed.replace(/^\s+/gm, "")).toBe(generated.replace(/^\s+/gm, ""));
});
