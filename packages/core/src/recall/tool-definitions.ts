import type { ToolDefinition } from '../ports/format.ts';

const text = (description: string): object => ({ type: 'string', description });
const whole = (description: string): object => ({ type: 'integer', description });

function tool(name: string, description: string, properties: Record<string, object>): ToolDefinition {
  return {
    name,
    description,
    inputSchema: { type: 'object', properties, required: Object.keys(properties).slice(0, 1) },
  };
}

/** The first argument of each is required. */
export const RECALL_TOOLS: readonly ToolDefinition[] = [
  tool(
    'tierline_search',
    'Search earlier messages that are no longer shown, saved memories and project files. Use it before you say that you do not know.',
    { query: text('Distinctive words, names or paths.') },
  ),
  tool('tierline_expand', 'Read in full what is shown shortened, clipped, in part or only summarized.', {
    ref: text(
      'A message such as "#12", a range such as "#12-20", a memory\'s id, or "summary" for the messages that it covers.',
    ),
    offset: whole('Where to go on, as the last page said.'),
  }),
  tool('tierline_read_file', 'Read a project file.', {
    path: text('As search shows it.'),
    line: whole('The first line to read, from 1.'),
    offset: whole('Where to go on, as the last page said.'),
  }),
  tool('tierline_remember', 'Save a lasting note that later searches will find, or revise or remove one.', {
    text: text('One self-contained fact or preference. Empty, with an id, removes that memory.'),
    id: text('The memory to revise or remove.'),
    scope: {
      type: 'string',
      enum: ['session', 'project'],
      description: 'project shares it with other conversations.',
    },
  }),
];
