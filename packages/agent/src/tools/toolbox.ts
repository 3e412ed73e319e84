import { TierlineError, type ToolCall, type ToolDefinition } from '@tierline/core';
import * as z from 'zod';
import { messageOf } from '../failure.ts';
import type { Tool } from './tool.ts';

const RECALL_PREFIX = 'tierline_';
const READING_RECALL_TOOLS = ['tierline_search', 'tierline_expand', 'tierline_read_file'];
const REMEMBER = 'tierline_remember';

/** A call that can be run, or else what the model is told. */
export type Checked = { readonly tool: Tool; readonly input: unknown } | { readonly refusal: string };

function badTool(index: number, field: string, problem: string, fix: string): TierlineError {
  const path = `options.tools[${index}].${field}`;
  return new TierlineError('invalid_option', `${path} ${problem}.`, { fix, facts: { path } });
}

function definitionOf({ name, description, input }: Tool, index: number): ToolDefinition {
  let schema: Record<string, unknown>;
  try {
    schema = z.toJSONSchema(input, { io: 'input' });
  } catch (cause) {
    throw badTool(index, 'input', `has no JSON Schema: ${messageOf(cause)}`, 'Use only what JSON can hold.');
  }
  const { $schema: _, ...inputSchema } = schema;
  if (schema.type !== 'object') throw badTool(index, 'input', 'is not for an object', 'Use z.object.');
  return { name, description, inputSchema };
}

/** Core adds their definitions to each request. */
function recallTool(name: string): Tool {
  return {
    name,
    description: '',
    input: z.unknown(),
    readOnly: name !== REMEMBER,
    async run(input, { session }) {
      const result = await session.runTool({ name, input });
      if (result?.isError) throw new Error(result.content);
      return result?.content;
    },
  };
}

/** An agent's tools, as the model sees them and as its calls find them. */
export class Toolbox {
  readonly definitions: readonly ToolDefinition[];
  private readonly byName = new Map<string, Tool>();

  constructor(tools: readonly Tool[], hasRecall: boolean) {
    for (const [index, tool] of tools.entries()) {
      if (this.byName.has(tool.name)) throw badTool(index, 'name', 'is used twice', 'Rename one.');
      if (tool.name.startsWith(RECALL_PREFIX))
        throw badTool(index, 'name', `begins with ${RECALL_PREFIX}, which is reserved`, 'Rename it.');
      this.byName.set(tool.name, tool);
    }
    this.definitions = tools.map(definitionOf);
    if (hasRecall)
      for (const name of [...READING_RECALL_TOOLS, REMEMBER]) this.byName.set(name, recallTool(name));
  }

  isReadOnly(name: string): boolean {
    return this.byName.get(name)?.readOnly === true;
  }

  isRepeatable(name: string): boolean {
    return this.isReadOnly(name) || this.byName.get(name)?.idempotent === true;
  }

  async check({ name, input }: ToolCall, isPlanning: boolean): Promise<Checked> {
    const tool = this.byName.get(name);
    if (!tool) {
      const known = [...this.byName.keys()].join(', ') || 'none';
      return { refusal: `There is no tool ${JSON.stringify(name)}. The tools are: ${known}.` };
    }
    if (isPlanning && !tool.readOnly)
      return { refusal: `${name} changes things, so it can be used only once the plan is approved.` };
    const { data, error } = await tool.input.safeParseAsync(input);
    return error
      ? { refusal: `The arguments are invalid.\n${z.prettifyError(error)}` }
      : { tool, input: data };
  }
}
