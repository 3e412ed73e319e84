import { type Project, TierlineError } from '@tierline/core';
import * as z from 'zod';
import { check, port } from '../check.ts';
import { printed, sandboxPort, scopeOf } from '../python/run-in-project.ts';
import { findTools } from './find-tools.ts';
import { checkInputSchema, readArguments } from './input-schema.ts';
import type { NewSavedTool, SavedTool, SavedTools, SavedToolsOptions } from './saved-tool-types.ts';
import { writePage } from './tool-page.ts';
import { ToolRecords } from './tool-records.ts';

export const toolFields = {
  name: z.string().regex(/^[\w-]{1,64}$/, 'expected up to 64 letters, digits, _ and -'),
  description: z
    .string()
    .min(1)
    .max(1000)
    .refine((text) => !text.includes('\0'), 'it holds a NUL'),
  code: z.string().min(1).max(100_000),
};

const newToolSchema = z.strictObject({
  ...toolFields,
  inputSchema: z.looseObject({}).optional(),
  example: z.looseObject({}).optional(),
  provenance: z.looseObject({ sessionId: z.string(), packId: z.string() }).optional(),
  key: z.string().min(1).max(2000).optional(),
});
const anyName = z.string().max(1000);

/** `signal` stops the trial run. */
export async function saveTool(
  project: Project,
  tool: NewSavedTool,
  { sandbox, signal }: SavedToolsOptions & { readonly signal?: AbortSignal },
): Promise<SavedTool> {
  check(newToolSchema, tool, 'tool');
  const { name, description, code, inputSchema = { type: 'object' }, example = {}, provenance, key } = tool;
  checkInputSchema(inputSchema);
  const records = new ToolRecords(project.journal);
  if (sandbox && !(await records.savedWith(key))) {
    const args = readArguments(inputSchema, example, 'example');
    const result = await sandbox.run(code, { args, project, scope: scopeOf(project), signal });
    if (!result.ok) {
      throw new TierlineError(
        'sandbox_failed',
        `The tool failed on its example, and was not saved.\n${printed(result)}\n`,
        {
          fix: 'Correct the code or the example, and save it again.',
          facts: { stderr: result.stderr },
        },
      );
    }
  }
  const saved = await records.add(
    { name, description, code, inputSchema, ...(provenance && { provenance }) },
    key,
  );
  await writePage(project, records, saved.name);
  return savedToolsOf(project).get(saved.name, saved.version);
}

/** The Python tools that have been saved in a project. */
export function savedToolsOf(project: Project, options: SavedToolsOptions = {}): SavedTools {
  check(port('a project', 'addFiles', 'search'), project, 'project');
  check(z.strictObject({ sandbox: sandboxPort.optional() }), options, 'options');
  const records = new ToolRecords(project.journal);
  return {
    list: () => records.list(),
    save: (tool) => saveTool(project, tool, options),

    async find(query) {
      check(z.string(), query, 'query');
      return findTools(project, await records.list(), query);
    },

    async get(name, version) {
      check(anyName, name, 'name');
      check(z.int().min(1).optional(), version, 'version');
      const tool = await records.get(name, version);
      if (tool) return tool;
      const what = `${version === undefined ? '' : `version ${version} of a `}saved tool ${JSON.stringify(name)}`;
      throw new TierlineError('not_found', `The project has no ${what}.`, {
        fix: 'Search the saved tools for its name.',
        facts: { kind: 'tool', id: name },
      });
    },

    async versions(name) {
      check(anyName, name, 'name');
      return records.versions(name);
    },

    async remove(name) {
      check(anyName, name, 'name');
      if (!toolFields.name.safeParse(name).success) return false;
      const removed = await records.remove(name);
      await writePage(project, records, name);
      return removed;
    },
  };
}
