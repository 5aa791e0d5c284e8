import { build } from "esbuild";
import { expect, test } from "vitest";

test("the client needs only Node and LangGraph", async () => {
  const options = { bundle: true, platform: "node", format: "esm", packages: "external", write: false };
  const { metafile } = await build({ ...options, entryPoints: ["client/index.ts"], metafile: true });
  const imported = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  expect(Object.keys(metafile.inputs).filter((path) => !path.startsWith("client/"))).toEqual([]);
  expect(imported.filter((name) => !name.startsWith("node:"))).toEqual(["@langchain/langgraph"]);
});
