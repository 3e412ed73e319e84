import { resolve } from 'node:path';
import { inspect } from 'node:util';
import { TierlineError } from '@tierline/core';

export const inMemory = ':memory:';

/** Checks the arguments of one function, and names it in the errors. */
export class Arguments {
  readonly #callee: string;

  constructor(callee: string) {
    this.#callee = callee;
  }

  invalid(option: string, value: unknown, fix: string): TierlineError {
    const shown = inspect(value, { depth: 0, maxStringLength: 200, breakLength: Number.POSITIVE_INFINITY });
    return new TierlineError('invalid_option', `${this.#callee} cannot take ${shown} for "${option}".`, {
      fix,
      facts: { path: option },
    });
  }

  checkNames(options: unknown, known: readonly string[]): void {
    if (typeof options !== 'object' || options === null || Array.isArray(options)) {
      throw this.invalid('options', options, 'Give an object, or leave it out.');
    }
    const option = Object.keys(options).find((name) => !known.includes(name));
    if (option === undefined) return;
    throw new TierlineError('invalid_option', `${this.#callee} has no option ${JSON.stringify(option)}.`, {
      fix: `Its options are ${known.slice(0, -1).join(', ')} and ${known.at(-1)}.`,
      facts: { path: option },
    });
  }

  file(option: string, path: unknown): string {
    if (typeof path !== 'string' || path === '' || path === inMemory || path.includes('\0')) {
      throw this.invalid(option, path, 'Give the name of a file, as a string.');
    }
    // Resolved now, because the working directory may change before the first use.
    const absolute = resolve(path);
    // better-sqlite3 trims the name, and would open another file.
    if (absolute !== absolute.trimEnd())
      throw this.invalid(option, path, 'Remove the white space at its end.');
    return absolute;
  }

  flag(option: string, value: unknown = false): boolean {
    if (typeof value !== 'boolean') throw this.invalid(option, value, 'Use true or false.');
    return value;
  }

  lockTimeout(value: unknown = 30_000): number {
    if (typeof value === 'number' && value >= 0) return value;
    throw this.invalid('lockTimeoutMs', value, 'Use a number of milliseconds, 0 or more.');
  }
}
