import { foldName } from './paths.ts';

const SECRET_FOLDERS = ['.ssh', '.gnupg', '.aws', '.kube', '.docker'];
const SECRET_NAMES = [
  /^\.env(?:rc)?(?:$|[._-])/,
  /\.(?:env|pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|tfstate|tfvars)$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?:_[\w-]+)?$/,
  /^[._]netrc$|^\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|dev\.vars)$/,
  /^credentials(?:\.json)?$|^secrets\.(?:json|ya?ml|toml)$/,
];

/** Whether a path's name says that it may hold credentials. */
export function isSecretPath(path: string): boolean {
  const names = path.split('/').map(foldName);
  const last = names.at(-1) ?? '';
  return names.some((name) => SECRET_FOLDERS.includes(name)) || SECRET_NAMES.some((name) => name.test(last));
}

/** Code that only mentions the header has no key after it. */
export function holdsPrivateKey(text: string): boolean {
  return /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----[^'"`]{1,200}?[A-Za-z0-9+/]{40}/.test(text);
}
