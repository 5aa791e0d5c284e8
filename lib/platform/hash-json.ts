import canonicalize from "canonicalize";
import { sha256 } from "./secrets";

/** SHA-256 over RFC 8785 JSON, whose order of keys does not depend on how the database stored them. */
export function hashJson(value: object): string {
  return sha256(canonicalize(value) ?? "");
}
