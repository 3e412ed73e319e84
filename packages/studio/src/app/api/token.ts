import { readStored, writeStored } from '../ui/storage.ts';

const KEY = 'tierline-studio-token';

/** Moves the token from the address bar to this origin's storage, for its other tabs and reloads. */
function takeToken(): string | undefined {
  const url = new URL(location.href);
  const given = url.searchParams.get('token');
  if (!given) return readStored(KEY);
  url.searchParams.delete('token');
  if (writeStored(KEY, given)) history.replaceState(null, '', url);
  return given;
}

export const token: string | undefined = takeToken();
