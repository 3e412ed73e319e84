import { partText } from '../../log/message-text.ts';
import type { CallPart, ResultPart } from '../../ports/message.ts';
import { clip, headAndTail } from '../../text/shorten.ts';
import { type Argument, argumentsOf } from './call-arguments.ts';

/** Separates an action from its error. Quoted text never contains the arrow. */
export const FAILED = ' → failed: ';
export const REPLIED = 'Replied';
export const CHANGED = 'Changed ';

const PATH_KEY = /^(?:(?:file|target|notebook)_?)?(?:path|file|name(?<=file_?name))$/i;
const COMMAND_KEY = /^(?:command|cmd|script)$/i;
const CHANGES = /write|edit|create|replace|insert|patch|append|delete|remove|save/i;
const LOOKS =
  /^(?:get|list|search|find|read|view|look|fetch|grep|glob|ls|cat|head|tail|rg|wc|pwd|echo|sleep|think|calculate|sed -n|git (?:status|diff|log|show))(?![a-z])/;
const ERROR_START = /^\W*(?:OBSERVATION:\s*)?(?:error\b|fatal:|Traceback \(most)/i;
const ERROR_LINE = /error|fail|fatal|exception|not found|denied|cannot|could not/i;

function quote(text: string, maxChars: number): string {
  return clip(text, maxChars).replaceAll('→', '->');
}

function shortArguments(values: readonly Argument[]): string {
  const shown = values
    .slice(0, 4)
    .map(({ key, value }) => (key === '' ? clip(value, 60) : `${key}=${clip(value, 40)}`));
  return shown.join(', ');
}

/** A call as a few words. Calls that do the same thing get the same words, and so share a line. */
export function describeCall(call: CallPart): string {
  const values = argumentsOf(call);
  const path = values.find(({ key }) => PATH_KEY.test(key))?.value;
  const command = values
    .filter(({ key }) => COMMAND_KEY.test(key))
    .map(({ value }) => value)
    .join(' ');
  if (path !== undefined) {
    if (CHANGES.test(/^\w+$/.test(command) ? command : call.name)) return CHANGED + quote(path, 200);
    if (/read|view|open/i.test(`${call.name} ${command}`)) return `Read ${quote(path, 200)}`;
  }
  if (command === '') return `Called ${quote(`${call.name}(${shortArguments(values)})`, 140)}`;
  const lines = headAndTail(command, 2_000).split('\n');
  const first = lines.find((line) => !/^\s*(?:$|#|cd \S+\s*$)/.test(line)) ?? command;
  const bare = clip(first, 400).replace(/^cd \S+ (?:&&|;) | 2>&1| \| (?:head|tail)\b.*/g, '');
  return `Ran ${quote(bare, 100)}`;
}

/** The telling line of a failed result, or undefined when the call succeeded. */
export function failureOf(result: ResultPart): string | undefined {
  const text = headAndTail(partText(result), 4_000);
  if (!(result.isError ?? ERROR_START.test(text.slice(0, 100)))) return undefined;
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const telling =
    lines.find((line) => /error\b.{12}/i.test(line)) ?? lines.find((line) => ERROR_LINE.test(line));
  return quote(telling ?? lines.at(-1) ?? 'no output', 110);
}

/** How much an action line tells someone who continues the work, from 0 to 1. */
export function actionWorth(line: string): number {
  if (line.startsWith(CHANGED)) return line.includes(FAILED) ? 0.3 : 1;
  if (line.startsWith(REPLIED)) return 0.6;
  const subject = line.slice(line.indexOf(' ') + 1);
  if (line.startsWith('Read ') || LOOKS.test(subject)) return 0.1;
  return line.startsWith('Called ') ? 1 : 0.5;
}
