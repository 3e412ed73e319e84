import { useChat, useCompaction } from '@tierline/react';
import { useSetup } from '../../api/setup.ts';
import { useComparison, useIsComparing } from '../../compare/comparison.ts';
import { formatCount } from '../../ui/format.ts';
import { toast } from '../../ui/toasts.tsx';
import { type Mode, useChoices } from './choices.ts';
import { commandIn } from './commands.ts';

interface Sending {
  /** Something is under way, or waits for the user, that `stop` would end. */
  readonly canStop: boolean;
  /** Resolves once the server has it. It rejects with the reason when the text should stay in the field. */
  deliver(text: string): Promise<unknown>;
  stop(): Promise<void>;
}

const IN_THE_WAY: Readonly<Record<string, string>> = {
  running: 'A reply is being written. Wait for it, or stop it.',
  waiting: 'The run waits for your decision. Make it, or stop the run.',
  interrupted: 'The last run was interrupted. Resume it, or stop it.',
};

export function useSending(): Sending {
  const chat = useChat();
  const { flashSave } = useCompaction();
  const comparison = useComparison();
  const { mode, compared, runOptions } = useChoices();
  const { models } = useSetup();
  const isComparing = useIsComparing();
  const obstacle = IN_THE_WAY[chat.isRunning || isComparing ? 'running' : (chat.run?.status ?? '')];

  function requireModel(): void {
    if (models.length === 0) throw new Error('Nothing was sent, since no model has a key.');
    if (obstacle) throw new Error(obstacle);
  }

  function ask(how: Mode, prompt: string): Promise<unknown> {
    requireModel();
    if (prompt === '') throw new Error(`Write a message after /${how}.`);
    if (how !== 'compare') return (how === 'task' ? chat.task : chat.send)(prompt, runOptions);
    if (compared.length < 2) throw new Error('Choose at least two models to compare.');
    return comparison.ask({ question: prompt, models: compared });
  }

  async function deliver(text: string): Promise<unknown> {
    const command = commandIn(text);
    switch (command?.name) {
      case undefined:
        return ask(mode, text);
      case 'task':
      case 'compare':
        return ask(command.name, command.words);
      case 'regenerate':
        requireModel();
        if (command.words) throw new Error('/regenerate takes no message.');
        return chat.regenerate(runOptions);
      case 'flash-save': {
        const { tokensBefore, tokensAfter } = await flashSave(command.words || undefined);
        return toast(
          `Saved a checkpoint, and went from ${formatCount(tokensBefore)} to ${formatCount(tokensAfter)} tokens.`,
        );
      }
      default: {
        const result = await chat.send(text);
        if (!result?.ok) throw new Error(result?.message);
        return toast(result.message);
      }
    }
  }

  return { canStop: obstacle !== undefined, deliver, stop: chat.cancel };
}
