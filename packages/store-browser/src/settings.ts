import { TierlineError } from '@tierline/core';

export interface BrowserStoreOptions {
  /**
   * What an acknowledged commit survives. `'process'`, the default: the death of the tab or the browser.
   * `'power'`: a power cut or an operating system crash too, at the price of a disk flush per commit.
   */
  readonly durability?: 'process' | 'power';
}

export interface Settings extends Required<BrowserStoreOptions> {
  readonly name: string;
}

function invalid(option: string, value: unknown, fix: string): TierlineError {
  const shown =
    typeof value === 'string' ? JSON.stringify(value.slice(0, 200)) : `a value of type ${typeof value}`;
  return new TierlineError('invalid_option', `browserStore cannot take ${shown} for "${option}".`, {
    fix,
    facts: { option },
  });
}

export function readSettings(name: string, options: BrowserStoreOptions = {}): Settings {
  if (typeof name !== 'string' || name === '')
    throw invalid('name', name, 'Name the database with a string.');
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw invalid('options', options, 'Give an object, or leave it out.');
  }
  const { durability = 'process', ...others } = options;
  for (const [option, value] of Object.entries(others)) {
    throw invalid(option, value, 'Its only option is durability.');
  }
  if (durability !== 'process' && durability !== 'power') {
    throw invalid('durability', durability, "Use 'process' or 'power'.");
  }
  return { name, durability };
}
