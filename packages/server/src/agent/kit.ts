import { type Artifacts, artifactsOf, createAgent, type RunLimits } from '@tierline/agent';
import type { AskInput, ChatModel, Logger, Project, Registry, Tierline } from '@tierline/core';
import type { Router } from '@tierline/providers';
import { notConfigured } from '../http/errors.ts';
import type { Relay } from '../live/relay.ts';
import { loggable } from '../loggable.ts';
import type { ServerOptions } from '../options.ts';
import { processRegistry } from '../registry/process-registry.ts';
import { Asks } from './asks.ts';
import { noteArtifact } from './journal-frames.ts';
import { relayFrames } from './passing-frames.ts';
import { Runs } from './runs.ts';
import { createShown, type Shown } from './shown.ts';
import { DEFAULT_STEPS, type WaryAgent, waryAgent } from './stored-runs.ts';
import { WorkList } from './work-list.ts';
import { createWorkshop } from './workshop.ts';

/** The agent kit as one server has set it up. Without a model, it still reads and cancels what other nodes run. */
export interface Kit {
  readonly agent: WaryAgent;
  readonly runs: Runs;
  readonly asks: Asks;
  readonly shown: Shown;
  readonly router: Router | undefined;
  readonly judge: ChatModel | undefined;
  readonly askOptions: AskInput;
  readonly ceilings: RunLimits;
  readonly hasWorkspaces: boolean;
  readonly hasGate: boolean;
  /** Throws `not_configured`. */
  requireModel(): ChatModel | Router;
  artifactsIn(project: Project): Promise<Artifacts>;
  /** Safe to call twice. */
  close(): Promise<void>;
}

interface Surroundings {
  readonly tierline: Tierline;
  readonly registry: Registry;
  readonly relay: Relay;
  readonly logger: Logger;
  now(): number;
}

function noModel(): never {
  throw notConfigured('model', 'agent.model', 'a chat model or a router');
}

export function createKit(
  options: ServerOptions,
  { tierline, registry, relay, logger, now }: Surroundings,
): Kit {
  const {
    model,
    judge,
    workspaces,
    gate,
    python: _,
    maxSandboxes: __,
    tools = [],
    resumeRuns = true,
    ...settings
  } = options.agent ?? {};
  const { system, maxOutputTokens, recall, limits } = settings as NonNullable<ServerOptions['agent']>;
  const workshop = createWorkshop(options, logger);
  const pass = relayFrames(relay);
  const trusting = createAgent({
    ...settings,
    tierline,
    model: model ?? { ask: noModel },
    tools: [...tools, ...workshop.tools],
    onFrame(frame, source) {
      pass(frame, source);
      if (frame.type !== 'artifact') return;
      // A session's calls run in order, so this is stored before the tool's result is.
      noteArtifact(source.session, frame.artifact).catch((error: unknown) =>
        logger.warn({ error: loggable(error) }, 'a session was not told of its artifact'),
      );
    },
  });
  const ceilings = { ...limits, steps: limits?.steps ?? DEFAULT_STEPS };
  const agent = waryAgent(trusting, ceilings);
  const work = new WorkList(resumeRuns ? registry : processRegistry(), now, options.limits?.runningRuns);
  const shown = createShown(options.showCauses === true);
  const runs = new Runs({ tierline, agent, work, shown, logger, now, hasModel: model !== undefined });
  const asks = new Asks(registry, limits?.timeMs);
  // Tests and applies count as work too, and need no model.
  if (model || workspaces !== undefined) runs.keepWatch();

  return {
    agent,
    runs,
    asks,
    shown,
    judge,
    router: model && 'askAll' in model ? model : undefined,
    askOptions: { system, maxOutputTokens, recall },
    ceilings,
    hasWorkspaces: workspaces !== undefined,
    hasGate: gate !== undefined,
    requireModel: () => model ?? noModel(),
    artifactsIn: async (project) =>
      artifactsOf(project, {
        workspace: await workshop.workspaceOf({ owner: project.owner, project: project.id }),
        gate: workshop.gate,
      }),
    async close() {
      await Promise.all([runs.close(), asks.close()]);
      await workshop.close();
    },
  };
}
