const { createHash } = require("node:crypto");
const { relative, sep } = require("node:path");
const { getRSCModuleInformation } = require("next/dist/build/analysis/get-page-static-info");

/**
 * A webpack loader. Next.js's compiler hashes the file's absolute path into each server action's id, so
 * this makes the ids again from its path in the project. Changing the recipe breaks every open tab.
 *
 * @this {{ rootContext: string, resourcePath: string }}
 * @param {string} source
 */
module.exports = function portableActionIds(source) {
  const file = relative(this.rootContext, this.resourcePath).replaceAll(sep, "/");
  const { actionIds = {} } = getRSCModuleInformation(source, true);
  return Object.entries(actionIds).reduce((code, [id, action]) => {
    const name = typeof action === "string" ? action : action.name;
    // The first byte says which arguments the action takes.
    return code.replaceAll(id, id.slice(0, 2) + createHash("sha1").update(`${file}:${name}`).digest("hex"));
  }, source);
};
