import type { AskInput, InputPart } from '@tierline/core';
import type { Prompt } from '../agent-types.ts';
import type { Setup } from './work.ts';

const PLAN_FIRST =
  'Plan this task, and change nothing yet. Look around with your tools if that helps. Then answer with the plan alone, as numbered steps, for the user to approve.';

/** The model is told of the tools that it cannot use yet, so that it can plan with them. */
export function planningSetup({ system, toolbox }: Setup): Pick<AskInput, 'system' | 'tools'> {
  const later = toolbox.definitions.filter(({ name }) => !toolbox.isReadOnly(name));
  const list = later.map(({ name, description }) => `- ${name}: ${description}`);
  const promise = list.length > 0 && ['Once it is approved, you will also have:', ...list].join('\n');
  return {
    system: [system, PLAN_FIRST, promise].filter(Boolean).join('\n\n'),
    tools: toolbox.definitions.filter(({ name }) => toolbox.isReadOnly(name)),
  };
}

const text = (words: string): InputPart => ({ type: 'text', text: words });

/** It repeats the task and the plan, because the latest user message is the one that no compaction shortens. */
export function goAhead(task: string, plan: string, isEdited: boolean): Prompt {
  const lead = isEdited
    ? 'I have changed the plan. Carry out this one now:'
    : 'I approve the plan. Carry it out now:';
  return [text(lead), text(plan), ...(task === '' ? [] : [text('The task was:'), text(task)])];
}

export function planAgain(reason: string): Prompt {
  return [text('I do not approve that plan. Make another, bearing this in mind:'), text(reason)];
}
