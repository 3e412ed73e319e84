import type { Refusal } from './types.ts';

// Shared with the browser's entry point, so nothing here may need Node.

const MAX_PATH_LENGTH = 1024;

// The agent kit's `isSecretPath` has the same names, or recall would show what its tools may not read.
const SECRET_NAME =
  /^\.env(?:rc)?(?:$|[._-])|\.(?:env|pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|tfstate|tfvars)$|^id_(?:rsa|dsa|ecdsa|ed25519)(?:_[\w-]+)?$|^(?:[._]netrc|\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)|credentials(?:\.json)?|secrets\.(?:json|ya?ml|toml))$/i;
const SECRET_FOLDERS = new Set(['.git', '.ssh', '.gnupg', '.aws', '.kube', '.docker']);
/** Code that only mentions the header has no key after it. */
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[^'"`]{1,200}?[A-Za-z0-9+/]{40}/;
const BINARY_NAME =
  /\.(?:png|jpe?g|gif|webp|avif|ico|bmp|tiff?|pdf|zip|[gx]z|tgz|bz2|7z|rar|tar|jar|woff2?|[ot]tf|eot|mp[34]|mov|wav|ogg|webm|exe|dll|so|dylib|wasm|node|class|pyc|docx|xlsx|pptx|(?:db|sqlite3?)(?:-wal|-shm|-journal)?)$/i;

export const VERSION_CONTROL: ReadonlySet<string> = new Set(['.git', '.hg', '.svn']);

const SECRET: Refusal = { reason: 'secret', message: 'its name says that it may hold credentials' };
export const BAD_NAME: Refusal = {
  reason: 'bad-name',
  message: `its path holds a control character or a backslash, or is over ${MAX_PATH_LENGTH} characters`,
};

export function isBadName(path: string): boolean {
  return path.length > MAX_PATH_LENGTH || /[\p{Cc}\p{Cs}\\]/u.test(path);
}

export function refuseFolder(names: readonly string[]): Refusal | undefined {
  return names.some((name) => SECRET_FOLDERS.has(name.toLowerCase())) ? SECRET : undefined;
}

export function refuseName(names: readonly string[]): Refusal | undefined {
  const name = names.at(-1) ?? '';
  if (SECRET_NAME.test(name)) return SECRET;
  return BINARY_NAME.test(name) ? { reason: 'binary', message: 'it is binary' } : refuseFolder(names);
}

/** `text` is the file read with a character for each byte. */
export function refuseContent(text: string): Refusal | undefined {
  // Without its zero bytes, UTF-16 shows its ASCII too.
  const hasKey = PRIVATE_KEY.test(text.replaceAll('\0', ''));
  return hasKey ? { reason: 'secret', message: 'it holds a private key' } : undefined;
}
