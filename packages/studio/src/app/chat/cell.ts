import type { RemoteSession } from '@tierline/client';
import { useSyncExternalStore } from 'react';

/** State outside React, so that a change renders only those who read it. */
export class Cell<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(private value: Value) {}

  readonly get = (): Value => this.value;

  set(value: Value): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };
}

export function useCell<Value>({ subscribe, get }: Cell<Value>): Value {
  return useSyncExternalStore(subscribe, get);
}

export const keyOf = ({ id, agent = 'default' }: RemoteSession): string => JSON.stringify([id, agent]);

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
