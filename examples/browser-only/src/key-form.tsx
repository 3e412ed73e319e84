import type { Agent } from '@tierline/agent';
import { type ReactElement, useState } from 'react';
import { type Account, agentFor } from './engine.ts';
import { useAttempt } from './use-attempt.ts';

interface KeyFormProps {
  readonly agent: Agent | undefined;
  onAgent(agent: Agent | undefined): void;
}

const MODELS = { anthropic: 'claude-sonnet-4-5', openai: 'gpt-5' };

export function KeyForm({ agent, onAgent }: KeyFormProps): ReactElement {
  const [vendor, setVendor] = useState<Account['vendor']>('anthropic');
  const { isBusy, message, attempt } = useAttempt();

  async function connect(form: FormData): Promise<void> {
    const field = (name: string): string => String(form.get(name)).trim();
    const baseURL = field('baseURL') || undefined;
    onAgent(await agentFor({ vendor, model: field('model'), apiKey: field('apiKey'), baseURL }));
  }

  async function forget(): Promise<void> {
    await agent?.close();
    onAgent(undefined);
  }

  return (
    <section aria-label="Your model">
      <h2>Your model</h2>
      {agent ? (
        <button type="button" disabled={isBusy} onClick={() => attempt(forget)}>
          Forget the key
        </button>
      ) : (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            const form = new FormData(event.currentTarget);
            void attempt(() => connect(form));
          }}
        >
          <label>
            Vendor
            <select value={vendor} onChange={({ target }) => setVendor(target.value as Account['vendor'])}>
              <option value="anthropic">Anthropic</option>
              <option value="openai">OpenAI or compatible</option>
            </select>
          </label>
          <label>
            Model name <input key={vendor} name="model" defaultValue={MODELS[vendor]} required />
          </label>
          <label>
            API key <input name="apiKey" type="password" autoComplete="off" required />
          </label>
          <label>
            Base URL (optional) <input name="baseURL" type="url" />
          </label>
          <button type="submit" disabled={isBusy}>
            Use this key
          </button>
        </form>
      )}
      <p role="status">{message}</p>
      <small>The key stays in this tab's memory, and goes only to the vendor or your base URL.</small>
    </section>
  );
}
