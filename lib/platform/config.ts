import { processWide } from "./process-wide";

/** How mail accounts get tokens: as a Microsoft app, by a refresh token, or as a Google service account. */
export type MailOAuth = { tokenUrl: string } & (
  | { clientId: string; clientSecret: string; refreshToken?: string }
  | { serviceClient: string; privateKey: string }
);

/** What the running product needs to know. The launcher reads it from the environment. */
export interface Config {
  appUrl: string;
  secret: string;
  apiCallsPerMinute: number;
  mail?: { url: string; from: string };
  /** Where receipts are forwarded to. `authServer` is the name in that server's Authentication-Results. */
  mailbox?: { url: string; address?: string; authServer?: string };
  mailOAuth?: MailOAuth;
  metricsToken?: string;
  oidc?: { issuer: string; clientId: string; clientSecret: string; name: string; trustEmail: boolean };
  allowPrivateWebhooks?: boolean;
}

const current = processWide<{ config?: Config }>("config", () => ({}));

export function setConfig(config: Config): void {
  current.config = config;
}

export function config(): Config {
  if (!current.config) throw new Error("Countersign must be started by its launcher: run `npm start`.");
  return current.config;
}
