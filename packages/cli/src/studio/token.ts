import { randomBytes } from 'node:crypto';
import { link, mkdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { usageError } from '../commands/options.ts';
import { describeFailure } from '../input/read-source.ts';
import { type Io, printNote } from '../terminal/terminal.ts';

const VARIABLE = 'TIERLINE_STUDIO_TOKEN';
/** It must pass unchanged in a URL, a header and a WebSocket's subprotocol. */
const TOKEN = /^[\w-]{16,256}$/;
const OTHERS_RIGHTS = process.platform === 'win32' ? 0 : 0o077;

function tokenFile(env: Io['env']): string {
  const named = [env.XDG_STATE_HOME, env.LOCALAPPDATA].find((folder) => folder && isAbsolute(folder));
  return join(named ?? join(env.HOME || homedir(), '.local', 'state'), 'tierline', 'studio-token');
}

/** Nothing when there is none, or when others may have read it. */
async function readSaved(file: string): Promise<string | undefined> {
  const stats = await stat(file).catch(() => undefined);
  if (!stats || stats.mode & OTHERS_RIGHTS) return undefined;
  const token = (await readFile(file, 'utf8')).trim();
  return TOKEN.test(token) ? token : undefined;
}

/** Of Studios that start together, all get the token of the first. */
async function save(file: string, token: string): Promise<string> {
  const draft = `${file}.${randomBytes(8).toString('hex')}`;
  await mkdir(dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(draft, `${token}\n`, { mode: 0o600 });
  try {
    await link(draft, file);
    return token;
  } catch (error) {
    return (await readSaved(file)) ?? Promise.reject(error);
  } finally {
    await rm(draft);
  }
}

/** The same at every start, so that an open tab outlives a restart. */
export async function studioToken(io: Io, { renew }: { readonly renew: boolean }): Promise<string> {
  const given = io.env[VARIABLE];
  if (given) {
    if (renew) throw usageError(`--new-token cannot replace ${VARIABLE}.`, 'Change or unset the variable.');
    if (TOKEN.test(given)) return given;
    throw usageError(`${VARIABLE} is not usable.`, 'Give 16 to 256 random letters, digits, "-" or "_".');
  }
  const file = tokenFile(io.env);
  const fresh = randomBytes(32).toString('base64url');
  try {
    const exists = await stat(file).then(Boolean, () => false);
    const saved = exists && !renew && (await readSaved(file));
    if (saved) return saved;
    if (exists) await rm(file, { force: true });
    return await save(file, fresh);
  } catch (error) {
    const reason = describeFailure(error);
    printNote(
      io,
      `Warning: the token cannot be saved in ${file} (${reason}), so this URL ends with this run.`,
    );
    return fresh;
  }
}
