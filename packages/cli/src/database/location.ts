import { TierlineError } from '@tierline/core';

export const DB_VARIABLE = 'TIERLINE_DB';

const POSTGRES_URL = /^postgres(?:ql)?:\/\//i;
/** No one means these as the name of a file, and they may hold a password. */
const OTHER_ADDRESS = /^\s*(?:[a-z][a-z\d+.:-]+:\/\/|postgres(?:ql)?:)|\bpassword=/i;

function parseUrl(db: string): URL | undefined {
  // With a socket's folder in the query, pg takes a user without a host.
  const text = db.replace(/@\/(?=[^@]*$)/, '@localhost/');
  if (!POSTGRES_URL.test(text) || !URL.canParse(text)) return undefined;
  const url = new URL(text);
  // Then a "/", "?" or "#" has cut the password short, and the rest of it would pass for a name.
  return url.pathname.includes('@') || url.hash !== '' || /^[^=]*@/.test(url.search) ? undefined : url;
}

/** False for a SQLite file. Throws `invalid_option`, without quoting it, for a URL that is not usable. */
export function isPostgres(db: string): boolean {
  if (!OTHER_ADDRESS.test(db)) return false;
  if (parseUrl(db)) return true;
  throw new TierlineError('invalid_option', 'The database is neither a file nor a valid PostgreSQL URL.', {
    fix: 'Give postgres://USER:PASSWORD@HOST:PORT/DATABASE, with any special character in the password percent-encoded.',
  });
}

/** For output: a file's path, or a URL without its password and parameters. */
export function nameOf(db: string): string {
  const url = parseUrl(db);
  return url ? `${url.protocol}//${url.username && `${url.username}@`}${url.host}${url.pathname}` : db;
}

/** For an error that quotes an argument, which may be a URL in the wrong place. */
export function hidePasswords(message: string): string {
  return message
    .replace(/(postgres(?:ql)?:\/\/[^\s:/@]*):(?!PASSWORD@)\S*@/gi, '$1@')
    .replace(/(?<=password=)[^\s&'"]+/gi, '***');
}
