import type { Bucket, Form, Role, Tier } from '@tierline/core';

export const TIER_NAMES: Readonly<Record<Tier, string>> = { hot: 'Hot', warm: 'Warm', cold: 'Cold' };

export const BUCKET_NAMES: Readonly<Record<Bucket, string>> = {
  instructions: 'Instructions',
  immediate: 'Immediate',
  working: 'Working',
  longTerm: 'Long-term',
  artifacts: 'Artifacts',
};

export const ROLE_NAMES: Readonly<Record<Role, string>> = {
  system: 'System',
  user: 'User',
  assistant: 'Assistant',
  tool: 'Tool',
};

export const FORM_NAMES: Readonly<Record<Form, string>> = {
  verbatim: 'in full',
  repaired: 'repaired',
  clipped: 'clipped',
  quoted: 'quoted',
  stub: 'stub',
  summary: 'summary',
  omitted: 'omitted',
  recalled: 'recalled',
  file: 'pinned file',
};

/** In the language of the labels, so that a server and a browser write it alike. */
export const figure = (value: number): string => Math.round(value).toLocaleString('en-US');

export const counted = (count: number, noun: string): string =>
  `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

export const percentOf = (part: number, whole: number): string =>
  `${whole > 0 ? Math.round((100 * part) / whole) : 0}%`;

export const duration = (ms: number): string =>
  ms < 1000 ? `${figure(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

/** Control and format characters are written as escapes, since they could hide or reorder what is shown. */
export function exactJson(value: unknown): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return (JSON.stringify(value, null, 2) ?? '{}').replace(/[\p{Cf}\x7f-\x9f\u2028\u2029]/gu, (found) =>
    found.split('').map(escaped).join(''),
  );
}
