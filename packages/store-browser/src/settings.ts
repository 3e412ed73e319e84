import { TierlineError } from '@tierline/core';

export interface BrowserStoreOptions {
  /**
   * What an acknowledged commit survives. `'process'`, the default: the death of the tab or the browser.
   * `'power'`: a power cut or an operating system crash too, at the price of a disk flush per commit.
   */
  readonly durability?: 'process' | 'power';
  /** How long to wait for the database to open, as while another tab holds up an upgrade. Default: 30,000. */
  readonly openTimeoutMs?: number;
}

export interface Settings extends Required<BrowserStoreOptions> {
  readonly name: string;
}

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 200));
  return Object(value) === value ? `this ${Array.isArray(value) ? 'array' : typeof value}` : String(value);
}

function invalid(option: string, value: unknown, fix: string): TierlineError {
  return new TierlineError('invalid_option', `browserStore cannot take ${show(value)} for "${option}".`, {
    fix,
    facts: { path: option },
  });
}

export function readSettings(name: string, options: BrowserStoreOptions = {}): Settings {
  if (typeof name !== 'string' || name === '')
    throw invalid('name', name, 'Name the database with a string.');
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw invalid('options', options, 'Give an object, or leave it out.');
  }
  const { durability = 'process', openTimeoutMs = 30_000, ...others } = options;
  for (const [option, value] of Object.entries(others)) {
    throw invalid(option, value, 'Its options are durability and openTimeoutMs.');
  }
  if (durability !== 'process' && durability !== 'power') {
    throw invalid('durability', durability, "Use 'process' or 'power'.");
  }
  if (typeof openTimeoutMs !== 'number' || !(openTimeoutMs > 0)) {
    throw invalid('openTimeoutMs', openTimeoutMs, 'Use a number of milliseconds over 0.');
  }
  return { name, durability, openTimeoutMs };
}
