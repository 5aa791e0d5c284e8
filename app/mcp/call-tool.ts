import { z } from "zod";
import { MB } from "@/app/api/v1/_http/read-body";
import { refuseUnknownFields } from "@/app/api/v1/_http/unknown-fields";
import { idSchema, type Route, scopesOf } from "@/app/api/v1/_operations/operation";
import { requireScope } from "@/lib/auth/identify";
import { schemaMessage, t } from "@/lib/language";
import type { Caller } from "@/lib/org/company/caller";
import { parseInput } from "@/lib/platform/input";
import { invalidField, Problem } from "@/lib/platform/problem";
import { sha256 } from "@/lib/platform/secrets";
import { readIdempotencyKey } from "@/lib/platform/services/once-per-key";
import { MAX_UPLOAD_MB } from "@/lib/platform/upload-limit";
import { TOOLS, type Tool } from "./tools";

type Arguments = Record<string, unknown>;

const pathSchema = z.object({ id: z.string(schemaMessage("Give the `id`.")).max(100) });
const uploadSchema = z.looseObject({
  file: z.string(schemaMessage("Give the file's bytes in base64, as `file`.")),
  fileName: z.string(schemaMessage("Give the file's name, as `fileName`.")).max(1000),
});

function toForm(given: Arguments): Arguments {
  const { file, fileName, ...fields } = parseInput(uploadSchema, given);
  // Node would skip what is not base64, and a path or an address would become a broken file.
  if (/[^\w+/=\s-]/.test(file)) throw invalidField("file", t("Give the file's bytes in base64, as `file`."));
  const bytes = Buffer.from(file, "base64");
  if (bytes.length > MAX_UPLOAD_MB * MB)
    throw new Problem("too_large", t("The file is larger than {most} MB.", { most: MAX_UPLOAD_MB }));
  return { ...fields, file: new File([bytes], fileName) };
}

/** As it would come in an address, where every value is text. */
function toQuery(given: Arguments): Arguments {
  const entries = Object.entries(given).filter(([, value]) => value !== null && value !== "");
  return Object.fromEntries(
    entries.map(([name, value]) => [name, typeof value === "object" ? value : String(value)]),
  );
}

function inputFor(route: Route, given: Arguments): Arguments {
  if (!route.form && !route.body) return toQuery(given);
  const input = route.form ? toForm(given) : given;
  refuseUnknownFields(route, input);
  return input;
}

/** A model that tries again does not remember to repeat a key, so by default the content is the key. */
function keyFor({ header, body }: Route, input: Arguments, given: unknown): string | undefined {
  if (!header || !body) return undefined;
  return readIdempotencyKey(given ?? undefined) ?? `mcp ${sha256(JSON.stringify(parseInput(body, input)))}`;
}

export function mayUse({ token }: Required<Caller>, { route }: Tool): boolean {
  return scopesOf(route).some((scope) => token.scopes.includes(scope));
}

/** Runs a tool's operation, with the checks that the API makes. */
export async function callTool(caller: Required<Caller>, tool: Tool, given: Arguments): Promise<unknown> {
  const { route } = tool;
  requireScope(caller.token, scopesOf(route));
  const { id: _, idempotencyKey, ...rest } = given;
  const id = route.path.includes("{") ? parseInput(pathSchema, given).id : "";
  const input = inputFor(route, rest);
  const answer = await route.run({
    ...{ caller, id, input },
    headers: new Headers(),
    idempotencyKey: keyFor(route, input, idempotencyKey),
  });
  const reader = TOOLS.get(tool.readBack ?? "");
  return reader && mayUse(caller, reader) ? callTool(caller, reader, idSchema.parse(answer)) : answer;
}
