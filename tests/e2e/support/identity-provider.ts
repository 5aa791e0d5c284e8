import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { freePort } from "../../support/product";

/** A real OpenID provider on loopback, which is down until started. It signs in whoever `claims` describes. */
export async function identityProvider(appUrl: string) {
  const port = await freePort();
  const settings = {
    OIDC_ISSUER: `http://127.0.0.1:${port}`,
    OIDC_CLIENT_ID: "countersign",
    OIDC_CLIENT_SECRET: "a secret+with/signs",
  };
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const oidc = new Provider(settings.OIDC_ISSUER, {
    clients: [
      {
        client_id: settings.OIDC_CLIENT_ID,
        client_secret: settings.OIDC_CLIENT_SECRET,
        redirect_uris: [`${appUrl}/api/auth/callback/oidc`],
      },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["a key for tests"] },
    ttl: { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 },
    pkce: { required: () => true },
    claims: { email: ["email", "email_verified", "xms_edov"] },
    conformIdTokenClaims: false,
    features: { devInteractions: { enabled: false } },
    findAccount: (_, accountId) => ({
      accountId,
      claims: (use) => ({ ...provider.claims, ...provider.claims[use] }),
    }),
  });

  async function interact(request, response) {
    if (!provider.claims) return oidc.interactionFinished(request, response, { error: "access_denied" });
    const accountId = provider.claims.sub;
    const grant = new oidc.Grant({ accountId, clientId: settings.OIDC_CLIENT_ID });
    grant.addOIDCScope("openid email");
    await oidc.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  }

  const answer = oidc.callback();
  const server = createServer((request, response) => {
    // It remembers nobody, so that one browser can be several people in turn.
    request.headers.cookie = request.headers.cookie?.replace(/(^|; )_session[^;]*/g, "") ?? "";
    (request.url.startsWith("/interaction/") ? interact : answer)(request, response);
  });
  const provider = {
    settings,
    /** Null for someone who cancels. Those under `id_token` or `userinfo` are given only there. */
    claims: null,
    start: () => once(server.listen(port, "127.0.0.1"), "listening"),
    stop: () => server.close().closeAllConnections(),
  };
  return provider;
}
