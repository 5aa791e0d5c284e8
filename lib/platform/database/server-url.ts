import { FIXED_SCHEMAS } from "./schemas";

const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_(VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/;

/** Splits DATABASE_URL into what pg connects to and the schema that it asks for. */
export function readServerUrl(databaseUrl: string): { url: string; schema?: string } {
  // Not `URL`, which refuses an address with a user and no host.
  const options = new URLSearchParams(/\?(.*)/.exec(databaseUrl)?.[1]);
  const schema = options.get("schema") || undefined;
  if (
    schema &&
    (Buffer.byteLength(schema) > 63 || /^pg_|["\0]/.test(schema) || FIXED_SCHEMAS.includes(schema))
  ) {
    throw new Error(
      `The schema in DATABASE_URL must have at most 63 bytes and no quotes, not begin with pg_, and not be ${FIXED_SCHEMAS.join(" or ")}.`,
    );
  }
  // pg checks the certificate in these modes, but warns at length that its next release will not.
  const url = options.has("uselibpqcompat")
    ? databaseUrl
    : databaseUrl.replace(/(?<=[?&]sslmode=)(prefer|require|verify-ca)(?=&|$)/, "verify-full");
  return { url, schema };
}

/** Says why a connection could not be made and, where a setting would help, which. */
export function explainConnectionFailure({
  code = "",
  message,
  syscall,
  path,
}: NodeJS.ErrnoException): string {
  if (UNKNOWN_AUTHORITY.test(code)) {
    return `The database's certificate comes from an authority that this machine does not know (${message}). Download your provider's CA file, and add sslrootcert=/path/to/ca.pem to DATABASE_URL. Or set sslmode=no-verify there, which encrypts without checking who answers, as psql's sslmode=require does.`;
  }
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") {
    return `The database's certificate is for another host (${message}). Use that host in DATABASE_URL. Or set sslmode=verify-ca&uselibpqcompat=true there, beside sslrootcert, to check only the authority.`;
  }
  if (syscall === "open") return `The file ${path}, which DATABASE_URL names, cannot be read (${code}).`;
  if (/no encryption|(SSL|TLS).* required|connection is insecure/.test(message)) {
    return `The database refuses this connection without TLS (${message}). Add sslmode=require to DATABASE_URL.`;
  }
  if (message.includes("does not support SSL")) {
    return "DATABASE_URL asks for TLS, which the database does not offer. Turn it on there, or set sslmode=disable.";
  }
  return `The database at DATABASE_URL cannot be reached (${message || code}).`;
}
