import type { AgentOptions } from '@tierline/agent';
import { topicOf } from '../live/progress.ts';
import type { Relay } from '../live/relay.ts';

/** Sends a run's text and tool progress to the session's live events. `offset` shows a client what it has missed. */
export function relayFrames(relay: Relay): NonNullable<AgentOptions['onFrame']> {
  const offsets = new Map<string, number>();
  return (frame, { session, runId }) => {
    const topic = topicOf(session.owner, session.agent, session.id);
    if (frame.type === 'text') {
      const offset = offsets.get(topic) ?? 0;
      offsets.set(topic, offset + frame.text.length);
      relay.send(topic, { ...frame, runId, offset });
      return;
    }
    if (offsets.delete(topic)) relay.send(topic, { type: 'text_end', runId });
    if (frame.type === 'tool') relay.send(topic, { ...frame, runId });
  };
}
