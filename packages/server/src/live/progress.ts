import { createHash } from 'node:crypto';
import type { Logger, Registry, Tierline, TierlineEvents } from '@tierline/core';
import { loggable } from '../loggable.ts';

/** A compaction's way to its end, which is in no log. */
export interface Progress {
  readonly topic: string;
  readonly phase: string;
  readonly fraction?: number | undefined;
}

/** Names a session in a message that every node gets. */
export function topicOf(owner: string, agent: string, id: string): string {
  return createHash('sha256')
    .update(JSON.stringify([owner, agent, id]))
    .digest('base64url');
}

export function readProgress(message: string): Progress | undefined {
  if (!message.startsWith('{')) return undefined;
  try {
    const { topic, phase, fraction } = JSON.parse(message);
    return typeof topic === 'string' && typeof phase === 'string' ? { topic, phase, fraction } : undefined;
  } catch {
    // Anything may publish on a database's channel.
    return undefined;
  }
}

/** Tells every node how this Tierline's compactions are going. A worker calls it; a server does so itself. */
export function publishProgress(
  tierline: Pick<Tierline, 'on'>,
  registry: Registry,
  logger?: Logger,
): () => void {
  const latest = new Map<string, Progress>();
  const flush = (topic: string): void => {
    const progress = latest.get(topic);
    if (!latest.delete(topic)) return;
    registry
      .publish(JSON.stringify(progress))
      .catch((error: unknown) => logger?.warn({ error: loggable(error) }, 'progress not sent'));
  };
  return tierline.on('compaction', (event: TierlineEvents['compaction']) => {
    const topic = topicOf(event.owner, event.agent, event.sessionId);
    // The rules start and finish in one breath, and `started` must not arrive after the log's `done`.
    if (event.phase === 'done') latest.delete(topic);
    else
      latest.set(topic, {
        topic,
        phase: event.phase,
        fraction: 'fraction' in event ? event.fraction : undefined,
      });
    queueMicrotask(() => flush(topic));
  });
}
