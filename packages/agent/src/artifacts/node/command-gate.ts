import { TierlineError } from '@tierline/core';
import * as z from 'zod';
import { check, LONGEST_TIMER_MS } from '../../check.ts';
import { put } from '../intent.ts';
import type { Gate } from '../ports.ts';
import { copyTree } from './copy-tree.ts';
import { nodeModules } from './modules.ts';
import { nodeWorkspace } from './node-workspace.ts';
import { removeTree } from './remove-tree.ts';
import { runCommand, startWatchdog } from './run-command.ts';

export interface CommandGateOptions {
  /** A program, not a command line: there is no shell unless this names one. */
  readonly command: string;
  readonly args?: readonly string[] | undefined;
  /** For the command, not the copy. Default 120,000. */
  readonly timeoutMs?: number | undefined;
  /** In characters. Default 16,384, at most 65,536. */
  readonly maxOutputLength?: number | undefined;
  /** Added to the few variables that the command gets. `process.env` passes all of yours. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined;
  /** Names that are left out of the copy, at any depth. Default `['.git']`. */
  readonly exclude?: readonly string[] | undefined;
  /** Names of folders to link instead of copying, such as `node_modules`. The command can write to the real ones. */
  readonly share?: readonly string[] | undefined;
}

const names = z.array(z.string().regex(/^[^\\/]+$/, 'expected a name, not a path')).optional();
const optionsSchema = z.strictObject({
  command: z.string().min(1),
  args: z.array(z.string()).optional(),
  timeoutMs: z.int().min(1).max(LONGEST_TIMER_MS).optional(),
  maxOutputLength: z.int().min(256).max(65_536).optional(),
  // `process.env` is no plain object.
  env: z.custom((value) => typeof value === 'object' && value !== null, 'expected an object').optional(),
  exclude: names,
  share: names,
});

/** Runs a command in a scratch copy that has the changes. That is a model's code, run with your rights. Node only. */
export function commandGate(options: CommandGateOptions): Gate {
  check(optionsSchema, options, 'options');
  const { command, args = [], timeoutMs = 120_000, maxOutputLength = 16_384 } = options;
  const { exclude = ['.git'], share = [] } = options;
  const { fs, os, path } = nodeModules();
  return {
    async run({ workspace, changes, signal }) {
      if (workspace.root === undefined) {
        throw new TierlineError('invalid_option', 'commandGate needs a workspace on disk.', {
          fix: 'Use nodeWorkspace, or a Gate that suits this workspace.',
          facts: { path: 'workspace' },
        });
      }
      const scratch = await fs.realpath(await fs.mkdtemp(path.join(os.tmpdir(), 'tierline-gate-')));
      const watchdog = startWatchdog(scratch);
      try {
        const [cwd, home] = [path.join(scratch, 'workspace'), path.join(scratch, 'home')];
        await fs.mkdir(home);
        await copyTree(workspace.root, cwd, { exclude, share, signal });
        const copy = nodeWorkspace(cwd);
        for (const change of changes) await put(copy, change.path, change.file);
        const { PATH, LANG, SystemRoot } = process.env;
        const folders = { HOME: home, USERPROFILE: home, TMPDIR: home, TEMP: home, TMP: home };
        const env = { PATH, LANG, SystemRoot, ...folders, CI: '1', NO_COLOR: '1', ...options.env, PWD: cwd };
        const onStart = (pid: number): unknown => watchdog.stdin?.write(`${pid}\n`);
        return await runCommand({ command, args, cwd, env, timeoutMs, maxOutputLength, signal, onStart });
      } finally {
        // What cannot be removed must not turn the verdict into an error.
        await removeTree(scratch).catch(() => undefined);
        watchdog.kill('SIGKILL');
      }
    },
  };
}
