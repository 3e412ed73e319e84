import type { Answer, AskInput, ChatModel, InputPart, Session, Tierline } from '@tierline/core';
import type { AgentFrame, Run, RunInfo, RunLimits } from './runs/run-types.ts';
import type { Tool } from './tools/tool.ts';

/** The router of `@tierline/providers`, or anything that asks as it does. */
export interface Asker {
  ask(session: Session, input: AskInput): Promise<Answer>;
}

export interface AgentOptions {
  readonly tierline: Tierline;
  readonly model: ChatModel | Asker;
  readonly system?: string | undefined;
  readonly tools?: readonly Tool[] | undefined;
  readonly limits?: RunLimits | undefined;
  readonly maxOutputTokens?: number | undefined;
  /** `false` leaves out automatic recall, and the recall tools. */
  readonly recall?: boolean | undefined;
  /** The most tools that run at once in one run. Default 8. */
  readonly parallelTools?: number | undefined;
  /** Gets every frame of every run here. What it throws goes to `console.error`. */
  readonly onFrame?:
    | ((frame: AgentFrame, source: { readonly session: Session; readonly runId: string }) => void)
    | undefined;
}

export interface RunOptions {
  /** Each replaces the agent's. */
  readonly limits?: RunLimits | undefined;
  /** For a router: its `route`, `models` and `prefer`. */
  readonly routing?:
    | {
        readonly route?: string | undefined;
        readonly models?: readonly string[] | undefined;
        readonly prefer?: 'order' | 'cost' | 'speed' | 'smart' | undefined;
      }
    | undefined;
}

export type Prompt = string | readonly InputPart[];

/**
 * One agent serves any number of sessions, and keeps nothing that a restart would lose. A session has one run
 * at a time: starting another while it is running, waiting or interrupted throws `conflict`.
 */
export interface Agent {
  /** Resolves once the prompt is stored. */
  run(session: Session, prompt: Prompt, options?: RunOptions): Promise<Run>;
  /** As `run`, but it first plans with the read-only tools, and waits for the plan to be approved. */
  task(session: Session, prompt: Prompt, options?: RunOptions): Promise<Run>;
  /** Answers a user's message again, on a new branch. Default: the latest. */
  regenerate(session: Session, options?: RunOptions & { readonly itemId?: string | undefined }): Promise<Run>;
  /** `plan` takes the place of the model's. The run goes on once all of its approvals are decided. Throws `not_found` unless this one is open. */
  approve(
    session: Session,
    approvalId: string,
    options?: { readonly plan?: string | undefined },
  ): Promise<Run>;
  /** The model is told the reason. A plan is then made again, or without a reason its task is cancelled. */
  reject(
    session: Session,
    approvalId: string,
    options?: { readonly reason?: string | undefined },
  ): Promise<Run>;
  /** Ends the latest run, in whatever process it is, and keeps a partial answer. Undefined when there has been none. */
  cancel(session: Session): Promise<RunInfo | undefined>;
  /** Goes on with the latest run if it is interrupted, failed or limited. Otherwise undefined. */
  resume(session: Session, options?: Pick<RunOptions, 'limits'>): Promise<Run | undefined>;
  /**
   * After a restart: resumes every interrupted run of an owner. It looks at each of their sessions, and passes over
   * a damaged one, whose error goes to `console.error`.
   */
  resumeAll(options?: {
    readonly owner?: string | undefined;
    readonly agent?: string | undefined;
  }): Promise<Run[]>;
  /** Default: the latest, or undefined. Throws `not_found` for an unknown id. */
  getRun(session: Session, runId?: string): Promise<RunInfo | undefined>;
  /** The newest first. `before` is a run's id. Default limit 20. */
  runs(
    session: Session,
    options?: { readonly before?: string | undefined; readonly limit?: number | undefined },
  ): Promise<RunInfo[]>;
  /** Stops its runs so that they can be resumed. Running tools get `graceMs`, by default 10,000, to finish. */
  close(options?: { readonly graceMs?: number | undefined }): Promise<void>;
}
