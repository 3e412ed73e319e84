import type { RemoteSession } from '@tierline/client';

export const keyOf = ({ id, agent = '' }: RemoteSession): string => JSON.stringify([id, agent]);

/** Gives each session one of these, which outlasts a visit to another screen. */
export function perSession<Kept>(make: (key: string) => Kept): (session: RemoteSession) => Kept {
  const made = new Map<string, Kept>();
  return (session) => {
    const key = keyOf(session);
    const kept = made.get(key) ?? make(key);
    made.set(key, kept);
    return kept;
  };
}
