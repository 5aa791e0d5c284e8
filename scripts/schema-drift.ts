import { readFile } from "node:fs/promises";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as engine from "@prisma/schema-engine-wasm/schema_engine_bg";
import pg from "pg";

const binary = await readFile("node_modules/@prisma/schema-engine-wasm/schema_engine_bg.wasm");
const imports = { "./schema_engine_bg.js": engine as unknown as WebAssembly.ModuleImports };
const { exports } = (await WebAssembly.instantiate(binary, imports)).instance;
engine.__wbg_set_wasm(exports);
(exports.__wbindgen_start as () => void)();

const { CHAR, TEXT } = pg.types.builtins;

/** The adapter refuses the catalog's one-byte "char" columns, which read just as well as text. */
class CatalogPool extends pg.Pool {
  // biome-ignore lint/suspicious/noExplicitAny: it stands in for all of pg's promise overloads
  override async query(statement: any): Promise<any> {
    const result = await super.query(statement);
    for (const field of result.fields) if (field.dataTypeID === CHAR) field.dataTypeID = TEXT;
    return result;
  }
}

/**
 * The SQL that would bring a database in line with `schema.prisma`, or null when it already is.
 * Prisma's command line downloads a native engine for this; the WebAssembly one comes from npm.
 */
export async function schemaDrift(
  databaseUrl: string,
  path = "prisma/schema.prisma",
): Promise<string | null> {
  const content = await readFile(path, "utf8");
  const pool = new CatalogPool({ connectionString: databaseUrl });
  const database = new PrismaPg(pool, { schema: "public" });
  const schemaEngine = await engine.SchemaEngine.new(
    { datamodels: [[path, content]] },
    () => undefined,
    bindMigrationAwareSqlAdapterFactory(database),
  );
  const files = [{ path, content }];
  const { exitCode, stdout } = await schemaEngine.diff({
    from: { tag: "schemaDatasource", files, configDir: "prisma" },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  await pool.end();
  return exitCode === 0 ? null : stdout;
}
