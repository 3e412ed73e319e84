import * as z from 'zod';
import { report, runFor, type SandboxSource, sandboxFor } from '../python/run-in-project.ts';
import { projectOf } from '../tools/project-of.ts';
import { defineTool, type Tool } from '../tools/tool.ts';
import { readArguments } from './input-schema.ts';
import { savedToolsOf, saveTool, toolFields } from './saved-tools.ts';
import { pathOf } from './tool-page.ts';
import { ToolRecords } from './tool-records.ts';

const WHAT = 'Saved tools';

/** The tools with which a model saves, finds and calls a project's own. */
export function savedToolTools(source: SandboxSource, approveSaves: boolean): Tool[] {
  const save = defineTool({
    name: 'save_tool',
    description:
      'Saves working Python as a tool of this project, for later sessions and other models. The code is a script, as for run_python, that reads the dict `args` and prints its answer. It is run once on `example`, and saved only if that works. Saving a name again makes its next version.',
    input: z.object({
      ...toolFields,
      description: toolFields.description.describe(
        'What it does and when to use it, in words that others will search for.',
      ),
      inputSchema: z
        .looseObject({})
        .optional()
        .describe('The JSON Schema of `args`, of type object, without pattern or $ref.'),
      example: z.looseObject({}).optional().describe('The `args` of the trial run.'),
    }),
    idempotent: true,
    needsApproval: approveSaves,
    async run(input, context) {
      const { session, signal, provenance, key } = context;
      const project = await projectOf(context, WHAT);
      const sandbox = await sandboxFor(source, session);
      const { name, version } = await saveTool(project, { ...input, provenance, key }, { sandbox, signal });
      return `Saved ${name}, version ${version}. Run it with call_saved_tool.`;
    },
  });

  const find = defineTool({
    name: 'find_saved_tools',
    description:
      'Searches the Python tools that were saved in this project. Look here before you write code for a recurring job. An empty query gives the most used.',
    input: z.object({ query: z.string() }),
    readOnly: true,
    async run({ query }, context) {
      const found = await savedToolsOf(await projectOf(context, WHAT)).find(query);
      if (found.length === 0) return 'No saved tool matches.';
      return found.map(({ name, version, description, inputSchema, uses, failures }) => {
        return {
          name,
          version,
          description,
          inputSchema,
          uses,
          failures,
          source: `/project/${pathOf(name)}`,
        };
      });
    },
  });

  const call = defineTool({
    name: 'call_saved_tool',
    description: 'Runs a tool that was saved in this project, as run_python would run its code.',
    input: z.object({
      name: z.string(),
      args: z.looseObject({}).optional().describe("Must fit the tool's inputSchema."),
      version: z.int().min(1).optional().describe('Default: the latest.'),
    }),
    idempotent: true,
    async run({ name, args = {}, version }, context) {
      const project = await projectOf(context, WHAT);
      const tool = await savedToolsOf(project).get(name, version);
      const result = await runFor(
        source,
        context,
        project,
        tool.code,
        readArguments(tool.inputSchema, args, 'args'),
      );
      await new ToolRecords(project.journal).count(tool, context.key, result.ok);
      return report(result, context, project);
    },
  });

  return [save, find, call];
}
