import type * as Jose from 'jose';
import { HttpError } from '../http/errors.ts';
import type { JwtOptions } from '../options.ts';

const PUBLIC_KEY_ALGORITHMS = 'RS256 RS384 RS512 PS256 PS384 PS512 ES256 ES384 ES512 EdDSA Ed25519'.split(
  ' ',
);
/** A client sends one token many times a second, and checking its signature is a good part of a turn. */
const TRUST_MS = 10_000;
const MOST_TRUSTED = 10_000;

/** jose is an ES module only, which the CommonJS build cannot require. */
const loadJose = (): Promise<typeof Jose> => import('jose');

export function unauthorized(problem: string): HttpError {
  return new HttpError('unauthorized', problem, { fix: 'Send a valid token as "Authorization: Bearer".' });
}

function secretKey(secret: string): Jose.JWTVerifyGetKey {
  const bytes = new TextEncoder().encode(secret);
  const key = crypto.subtle.importKey('raw', bytes, { name: 'HMAC', hash: 'SHA-256' }, false, ['verify']);
  return () => key;
}

/** Keys that cannot be fetched are no fault of the token, so its holder should try again rather than sign in again. */
function remoteKeys(url: string): Jose.JWTVerifyGetKey {
  let keys: ReturnType<typeof Jose.createRemoteJWKSet> | undefined;
  return async (header, token) => {
    const { createRemoteJWKSet, errors } = await loadJose();
    keys ??= createRemoteJWKSet(new URL(url));
    return keys(header, token).catch((cause: unknown) => {
      if (cause instanceof errors.JWKSNoMatchingKey || cause instanceof errors.JWKSMultipleMatchingKeys)
        throw cause;
      throw new HttpError('auth_unavailable', 'The keys that verify tokens could not be fetched.', {
        fix: 'Try again.',
        cause,
      });
    });
  };
}

/** Gives the function that turns a token into its `sub`. */
export function jwtVerifier(options: JwtOptions): (token: string) => Promise<unknown> {
  const { issuer, audience } = options;
  const [key, algorithms] =
    'secret' in options
      ? [secretKey(options.secret), ['HS256']]
      : [remoteKeys(options.jwksUrl), PUBLIC_KEY_ALGORITHMS];
  const trusted = new Map<string, { readonly sub: unknown; readonly until: number }>();

  return async (token) => {
    const known = trusted.get(token);
    if (known && Date.now() < known.until) return known.sub;
    const { jwtVerify, errors } = await loadJose();
    const { payload } = await jwtVerify(token, key, { algorithms, issuer, audience }).catch(
      (error: unknown) => {
        if (error instanceof HttpError) throw error;
        throw unauthorized(
          error instanceof errors.JWTExpired ? 'The token has expired.' : 'The token is not valid.',
        );
      },
    );
    const { sub, exp = Number.POSITIVE_INFINITY } = payload;
    if (trusted.size >= MOST_TRUSTED) trusted.clear();
    trusted.set(token, { sub, until: Math.min(exp * 1000, Date.now() + TRUST_MS) });
    return sub;
  };
}
