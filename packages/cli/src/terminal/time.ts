import { InvalidArgumentError } from 'commander';
import { plural } from './text.ts';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** No `m`, which could be minutes or months: a wrong guess here deletes sessions. */
const UNITS = { hour: HOUR_MS, day: DAY_MS, week: 7 * DAY_MS, year: 365 * DAY_MS };
const SHOWN_UNITS = { day: DAY_MS, hour: HOUR_MS, minute: 60_000, second: 1000 };

/** Takes 12h, 30d, 30 days and the like, and gives milliseconds. `forever` gives `Infinity`. */
export function parseAge(text: string): number {
  if (text.toLowerCase() === 'forever') return Number.POSITIVE_INFINITY;
  const [, count, unit] = /^(\d+) ?([a-z]+)$/.exec(text.toLowerCase()) ?? [];
  const [, unitMs = 0] =
    Object.entries(UNITS).find(([name]) => [name[0], name, `${name}s`].includes(unit)) ?? [];
  const age = Number(count) * unitMs;
  if (Number.isSafeInteger(age) && age > 0) return age;
  throw new InvalidArgumentError('Give whole hours, days, weeks or years (12h, 30d, 8w, 1y), or forever.');
}

/** In the largest unit that is exact. */
export function formatAge(ms: number): string {
  const [name, unitMs] = Object.entries(SHOWN_UNITS).find(([, size]) => ms % size === 0) ?? [
    'millisecond',
    1,
  ];
  return plural(ms / unitMs, name);
}

/** To the minute, in UTC. */
export const formatTime = (time: Date): string => time.toISOString().replace('T', ' ').slice(0, -8);
