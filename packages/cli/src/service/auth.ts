import type { ServerOptions } from '@tierline/server';
import { usageError } from '../commands/options.ts';
import type { Io } from '../terminal/terminal.ts';
import { isLoopback } from './address.ts';

export interface AuthFlags {
  readonly host: string;
  readonly local?: boolean;
  readonly jwksUrl?: string;
  readonly issuer?: string;
  readonly audience?: string;
}

function checkJwksUrl(text: string): string {
  const protocol = URL.canParse(text) && new URL(text).protocol;
  if (protocol === 'https:' || protocol === 'http:') return text;
  throw usageError(
    'The JWKS URL is not an HTTP URL.',
    'Give one such as https://example.com/.well-known/jwks.json.',
  );
}

/** Exactly one way to know a user. A doubtful mix is refused, since a guess could leave the server open. */
export function authOf(flags: AuthFlags, env: Io['env']): NonNullable<ServerOptions['auth']> {
  const secret = env.TIERLINE_JWT_SECRET || undefined;
  const jwksUrl = flags.jwksUrl ?? (env.TIERLINE_JWKS_URL || undefined);
  const issuer = flags.issuer ?? (env.TIERLINE_JWT_ISSUER || undefined);
  const audience = flags.audience ?? (env.TIERLINE_JWT_AUDIENCE || undefined);
  if (flags.local) {
    if (!isLoopback(flags.host)) {
      throw usageError(
        `--local checks no tokens, so it is refused on ${JSON.stringify(flags.host)}, which is not loopback.`,
        'Leave --host out, or replace --local with TIERLINE_JWT_SECRET or --jwks-url.',
      );
    }
    if ((secret ?? jwksUrl ?? issuer ?? audience) === undefined) return 'local';
    throw usageError(
      '--local checks no tokens, but a JWT secret, JWKS URL, issuer or audience is set.',
      'Leave out either --local or those flags and variables.',
    );
  }
  if (secret && jwksUrl)
    throw usageError('Both TIERLINE_JWT_SECRET and a JWKS URL are set.', 'Give one of them.');
  if (secret) return { secret, issuer, audience };
  if (jwksUrl) return { jwksUrl: checkJwksUrl(jwksUrl), issuer, audience };
  throw usageError(
    'The server has no way to tell who a user is.',
    'Set TIERLINE_JWT_SECRET or give --jwks-url. For one user on this machine, add --local.',
  );
}
