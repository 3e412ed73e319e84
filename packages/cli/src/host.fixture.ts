import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTierline, type Tierline, type TierlineOptions } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';
import { beforeEach, onTestFinished } from 'vitest';
import { tierline } from './program.fixture.ts';

/** Gives each test an empty working directory. */
export function inEmptyFolder(): void {
  beforeEach(() => {
    const [home, folder] = [process.cwd(), mkdtempSync(join(tmpdir(), 'tierline-cli-'))];
    process.chdir(folder);
    return (): void => {
      process.chdir(home);
      rmSync(folder, { recursive: true });
    };
  });
}

/** A program that has the database open until the test ends. */
export function startHost(db = 'tierline.db', options: Partial<TierlineOptions> = {}): Tierline {
  const host = createTierline({ store: sqliteStore(db), ...options });
  onTestFinished(() => host.close());
  return host;
}

/** Runs a command line whose words have no spaces. */
export const cli = (
  line: string,
  surroundings?: Parameters<typeof tierline>[1],
): ReturnType<typeof tierline> => tierline(line.split(' '), surroundings);

export const json = async (line: string): Promise<unknown> =>
  JSON.parse((await cli(`${line} --json`)).stdout);
