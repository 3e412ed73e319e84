export interface Command {
  readonly name: 'compact' | 'save-progress' | 'flash-save' | 'regenerate' | 'task' | 'compare';
  readonly takes: string;
  readonly does: string;
  readonly needsModel?: boolean;
}

const COMMANDS: readonly Command[] = [
  { name: 'compact', takes: '[--force] [--fast]', does: 'Condense the earlier messages now' },
  { name: 'save-progress', takes: '[label]', does: 'Save a checkpoint' },
  { name: 'flash-save', takes: '[label]', does: 'Save a checkpoint, and keep only what is hot' },
  { name: 'regenerate', takes: '', does: 'Answer the last message again', needsModel: true },
  { name: 'task', takes: 'message', does: 'Plan first, and wait for approval', needsModel: true },
  { name: 'compare', takes: 'message', does: 'Ask several models side by side', needsModel: true },
];

/** Those that the text is the start of. */
export function commandsFor(text: string, hasModel: boolean): Command[] {
  if (!/^\/[\w-]*$/.test(text)) return [];
  const start = text.slice(1).toLowerCase();
  return COMMANDS.filter(({ name, needsModel }) => name.startsWith(start) && (hasModel || !needsModel));
}

/** Undefined for any other text, such as a path, which is then a message. */
export function commandIn(text: string): (Command & { readonly words: string }) | undefined {
  const [typed = '', word] = /^\s*\/([\w-]+)(?=\s|$)/.exec(text) ?? [];
  const command = COMMANDS.find(({ name }) => name === word?.toLowerCase());
  return command && { ...command, words: text.slice(typed.length).trim() };
}

/** What a model would be sent of this text. */
export function promptIn(text: string): string | undefined {
  const command = commandIn(text);
  if (command) return (command.takes === 'message' && command.words) || undefined;
  return text.trim() === '' || commandsFor(text, true).length > 0 ? undefined : text;
}
