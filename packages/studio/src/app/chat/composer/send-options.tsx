import { Check, KeyRound } from 'lucide-react';
import type { ReactElement } from 'react';
import { useSetup } from '../../api/setup.ts';
import { Button } from '../../ui/button.tsx';
import { KeyAdvice } from '../../ui/key-advice.tsx';
import { MODES, type Mode, useChoices } from './choices.ts';

const MODE_WORDS: Readonly<Record<Mode, { readonly label: string; readonly title: string }>> = {
  chat: { label: 'Chat', title: 'The model answers, and may use tools' },
  task: { label: 'Task', title: 'The model plans first, and waits for your approval' },
  compare: { label: 'Compare', title: 'Several models answer side by side, without tools' },
};

export function ModeAndModel(): ReactElement {
  const { models } = useSetup();
  const { mode, model, change } = useChoices();
  return (
    <>
      <fieldset className="composer-modes" aria-label="Mode">
        {MODES.map((each) => (
          <Button
            key={each}
            variant="quiet"
            title={MODE_WORDS[each].title}
            aria-pressed={each === mode}
            onClick={() => change({ mode: each })}
          >
            {MODE_WORDS[each].label}
          </Button>
        ))}
      </fieldset>
      {mode !== 'compare' && (
        <select aria-label="Model" value={model} onChange={({ target }) => change({ model: target.value })}>
          <option value="">Auto ({models[0]?.id})</option>
          {models.map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </select>
      )}
    </>
  );
}

export function ComparedModels(): ReactElement {
  const { models } = useSetup();
  const { compared, change } = useChoices();
  return (
    <fieldset className="composer-compared row" aria-label="Models to compare">
      {models.map(({ id }) => {
        const isChosen = compared.includes(id);
        const toggled = isChosen ? compared.filter((other) => other !== id) : [...compared, id];
        return (
          <Button
            key={id}
            icon={isChosen ? Check : undefined}
            aria-pressed={isChosen}
            onClick={() => change({ compared: toggled })}
          >
            {id}
          </Button>
        );
      })}
    </fieldset>
  );
}

export function MissingKey(): ReactElement {
  return (
    <p className="notice missing-key">
      <KeyRound size={14} aria-hidden />
      <span>
        To chat, set <KeyAdvice /> Slash commands work without a key.
      </span>
    </p>
  );
}
