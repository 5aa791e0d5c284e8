import { createHash, createHmac, randomBytes } from "node:crypto";
import { config } from "./config";

export function newToken(): string {
  return randomBytes(32).toString("base64url");
}

export function sha256(value: string | Uint8Array): string {
  return createHash("sha256").update(value).digest("base64url");
}

/** A secret for one purpose, the same on every server that shares APP_SECRET. */
export function derivedSecret(purpose: string): string {
  return createHmac("sha256", config().secret).update(purpose).digest("base64url");
}

/** Tells whether two secrets are the same, and nothing else about them. Backups and the company store it. */
export function fingerprintOf(secret: string): string {
  return createHmac("sha256", secret).update("backup fingerprint").digest("base64url");
}
