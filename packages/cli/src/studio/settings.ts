import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { commandGate, type Gate } from '@tierline/agent';
import type { Router } from '@tierline/providers';
import type { ServerAgentOptions } from '@tierline/server';
import type { StudioSetup } from '@tierline/studio';
import manifest from '../../package.json' with { type: 'json' };
import { usageError } from '../commands/options.ts';
import { nameOf } from '../database/location.ts';
import { type Config, loadConfig } from '../service/config-file.ts';
import type { Io } from '../terminal/terminal.ts';
import { connectModels } from './accounts.ts';
import { readEnvFile } from './env-file.ts';
import type { StudioFlags } from './flags.ts';
import { configuredFleet, fleetOf } from './fleet.ts';

const ENV_FILE = '.env';
const DEFAULT_STEPS = 50;

export interface Settings {
  readonly agent: (ServerAgentOptions & { readonly model: Router | undefined }) | undefined;
  readonly engine: Omit<Config, 'agent'>;
  readonly setup: StudioSetup;
}

async function checkFolder(path: string): Promise<string> {
  if ((await stat(path).catch(() => undefined))?.isDirectory()) return resolve(path);
  throw usageError(`The workspace ${JSON.stringify(path)} is not a folder.`, 'Give one that exists.');
}

/** It runs in a copy of the workspace, which must not hold the keys. */
function shellGate(line: string): Gate {
  const [command, flag] = process.platform === 'win32' ? ['cmd.exe', '/c'] : ['sh', '-c'];
  return commandGate({ command, args: [flag, line], exclude: ['.git', ENV_FILE] });
}

function describeGate(gate: ServerAgentOptions['gate']): string | undefined {
  return (
    gate && ('command' in gate ? [gate.command, ...(gate.args ?? [])].join(' ') : 'a gate from the config')
  );
}

/** An option comes before the config, and the config before what the keys give. */
export async function readSettings(flags: StudioFlags, env: Io['env']): Promise<Settings> {
  const { agent: given = {}, ...engine } = await loadConfig(flags.config);
  const workspace = flags.workspace && (await checkFolder(flags.workspace));
  const workspaces = workspace ? () => workspace : given.workspaces;
  if (flags.test && !workspaces) throw usageError('--test needs a folder to run in.', 'Add --workspace.');

  const configured = flags.model ? undefined : given.model;
  const { models, ...lacks } = configured
    ? { models: [], missingKeys: [] }
    : await connectModels(flags.model, { env, file: await readEnvFile(ENV_FILE) });
  const fleet = configured ? await configuredFleet(configured) : fleetOf(models);
  const python = given.python || flags.python;
  const steps = flags.steps ?? given.limits?.steps ?? DEFAULT_STEPS;
  const session = flags.sessionLimit ?? engine.spending?.session;
  const project = flags.projectLimit ?? engine.spending?.project;
  const agent = {
    ...given,
    workspaces,
    python,
    model: fleet.router,
    judge: given.judge ?? fleet.judge,
    gate: flags.test ? shellGate(flags.test) : given.gate,
    limits: { ...given.limits, steps },
    // A host's runs are its own, and after a crash the user decides whether to spend more.
    resumeRuns: false,
  };
  return {
    agent: fleet.router || workspaces ? agent : undefined,
    engine: { summarizer: fleet.summarizer, ...engine, spending: { ...engine.spending, session, project } },
    setup: {
      version: manifest.version,
      database: nameOf(flags.db),
      models: fleet.models,
      ...lacks,
      workspace:
        workspace || (workspaces && (typeof workspaces === 'string' ? workspaces : 'set by the config')),
      gate: flags.test ?? describeGate(given.gate),
      python: Boolean(python),
      limits: { steps, sessionSpending: session, projectSpending: project },
    },
  };
}
