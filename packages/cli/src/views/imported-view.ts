import type { Imported } from '@tierline/core';
import type { Screen } from '../terminal/terminal.ts';
import { formatCount } from '../terminal/text.ts';
import { paragraphs } from './section.ts';

const OUTCOMES = { added: 'Added', updated: 'Updated', unchanged: 'Unchanged' } as const;

type Entry = Imported['projects'][number] & { readonly agent?: string };

function describe(kind: string, { id, owner, agent, outcome }: Entry): string {
  const place = Object.entries({ owner, agent }).flatMap(([label, name]) =>
    name ? `, ${label} ${JSON.stringify(name)}` : [],
  );
  return `${OUTCOMES[outcome]}: ${kind} ${JSON.stringify(id)}${place.join('')}`;
}

export function drawImported(
  { db, projects, sessions }: Imported & { db: string },
  screen: Screen,
): string[] {
  const counts = Object.keys(OUTCOMES).flatMap((outcome) => {
    const { length } = [...projects, ...sessions].filter((entry) => entry.outcome === outcome);
    return length > 0 ? `${formatCount(length)} ${outcome}` : [];
  });
  return paragraphs(
    [
      ...projects.map((project) => describe('project', project)),
      ...sessions.map((session) => describe('session', session)),
      `Imported into ${db}: ${counts.join(', ')}.`,
    ],
    screen,
  );
}
