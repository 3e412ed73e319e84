import * as z from 'zod';
import { callback, check } from '../check.ts';
import { savedToolTools } from '../saved-tools/model-tools.ts';
import { findProject } from '../tools/project-of.ts';
import { defineTool, type Tool } from '../tools/tool.ts';
import { report, runFor, type SandboxSource, sandboxPort } from './run-in-project.ts';

export interface PythonToolsOptions {
  /** A function is asked at each call. You close what it gives. */
  readonly sandbox: SandboxSource;
  /** What the model is told that it can import. Default: the standard library only. */
  readonly packages?: string | undefined;
  /** `false` leaves out the tools that save, find and call saved tools. */
  readonly savedTools?: boolean | undefined;
  /** `false` lets a model save a tool without approval. */
  readonly approveSaves?: boolean | undefined;
}

const optionsSchema = z.strictObject({
  sandbox: z.union([callback, sandboxPort], 'expected a sandbox, or a function that gives one'),
  packages: z.string().min(1).optional(),
  savedTools: z.boolean().optional(),
  approveSaves: z.boolean().optional(),
});

const input = z.object({
  code: z.string(),
  args: z.looseObject({}).optional().describe('Data for the code, which finds it in the dict `args`.'),
});

/** Tools with which a model runs Python, and saves, finds and calls tools of its own. */
export function pythonTools(options: PythonToolsOptions): Tool[] {
  check(optionsSchema, options, 'options');
  const { sandbox, savedTools = true, approveSaves = true } = options;
  const { packages = 'the standard library only, without asyncio or threads' } = options;
  const rules = `Print what you want to see. No variables or files carry over between runs. The project's files are read-only under /project. There is no network. Packages: ${packages}.`;

  const run = defineTool({
    name: 'run_python',
    description: `Runs a Python script. ${rules} Files that it writes to its working directory, /scratch, are kept as artifacts.`,
    input,
    idempotent: true,
    async run({ code, args }, context) {
      const project = await findProject(context);
      const result = await runFor(sandbox, context, project, code, args);
      return report(result, context, project ?? 'this session is in no project');
    },
  });

  const explore = defineTool({
    name: 'explore_with_python',
    description: `Runs a Python script and keeps none of its files, so it can be used while planning. ${rules}`,
    input,
    readOnly: true,
    async run({ code, args }, context) {
      const result = await runFor(sandbox, context, await findProject(context), code, args);
      return report(result, context, 'only run_python keeps files');
    },
  });

  return [run, explore, ...(savedTools ? savedToolTools(sandbox, approveSaves) : [])];
}
