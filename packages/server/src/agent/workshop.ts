import { mkdir } from 'node:fs/promises';
import {
  artifactTools,
  commandGate,
  type Gate,
  nodeWorkspace,
  pythonSandbox,
  pythonTools,
  type Tool,
  type Workspace,
} from '@tierline/agent';
import type { Logger, Session } from '@tierline/core';
import type { ServerAgentOptions, ServerOptions } from '../options.ts';
import { SandboxPool } from './sandbox-pool.ts';
import { type ProjectName, workspaceFolder } from './workspace-folder.ts';

const OWN_ONLY = 0o700;

/** The workspaces, the gate and the sandboxes, and the tools that reach them. */
export interface Workshop {
  readonly tools: readonly Tool[];
  readonly gate: Gate | undefined;
  workspaceOf(name: ProjectName): Promise<Workspace | undefined>;
  close(): Promise<void>;
}

function createPython({
  python,
  maxSandboxes,
}: Partial<ServerAgentOptions>): Pick<Workshop, 'tools' | 'close'> {
  if (!python) return { tools: [], close: async () => undefined };
  const given = python === true ? {} : python;
  const { sandbox, packages } =
    'sandbox' in given ? given : { sandbox: () => pythonSandbox(given), packages: undefined };
  // It starts no process, and refuses wrong options now.
  if (!('sandbox' in given)) sandbox();
  const pool = new SandboxPool(sandbox, maxSandboxes);
  const tools = pythonTools({
    packages,
    sandbox: async (session) => pool.of(JSON.stringify([session.owner, (await session.info()).project])),
  });
  return { tools, close: () => pool.close() };
}

export function createWorkshop({ agent, auth }: ServerOptions, logger: Logger): Workshop {
  const { workspaces, gate: given } = agent ?? {};
  const gate = given && ('run' in given ? given : commandGate(given));
  if (gate !== given && auth !== 'local')
    logger.warn({}, "The test command is not confined, so one owner's patch can reach other owners' files.");

  const workspaceOf = async (name: ProjectName): Promise<Workspace | undefined> => {
    if (workspaces === undefined) return undefined;
    const root = typeof workspaces === 'string' ? workspaceFolder(workspaces, name) : workspaces(name);
    await mkdir(root, { recursive: true, mode: OWN_ONLY });
    return nodeWorkspace(root);
  };
  const workspace = async (session: Session): Promise<Workspace | undefined> => {
    const { owner, project } = await session.info();
    return project === undefined ? undefined : workspaceOf({ owner, project });
  };
  const forArtifacts = artifactTools({ workspace: workspaces === undefined ? undefined : workspace, gate });
  const { tools, close } = createPython(agent ?? {});
  return { tools: [...forArtifacts, ...tools], gate, workspaceOf, close };
}
