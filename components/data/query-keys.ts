import type { Reads } from "@/app/api/v1/_operations";
import type { Page } from "@/lib/platform/paging";

/** A read is named by its path in the API, such as "/requests/{id}". */
export type ReadName = keyof Reads;
export type ListName = { [Name in ReadName]: Reads[Name] extends Page<unknown> ? Name : never }[ReadName];
export type ItemOf<Name extends ListName> = Reads[Name] extends Page<infer Item> ? Item : never;

/** `id` fills the path's parameter, and the rest are its query. */
export type Params = Record<string, string | number | boolean>;
export type QueryKey = [name: ReadName, params: Record<string, string>, kind: "value" | "pages"];

/** The same on the server and in the browser. An empty parameter counts as absent, as it does in the API. */
export function keyOf(name: ReadName, params: Params = {}, kind: QueryKey[2] = "value"): QueryKey {
  const given = Object.entries(params).filter(([, value]) => value !== "");
  return [name, Object.fromEntries(given.map(([key, value]) => [key, String(value)])), kind];
}
