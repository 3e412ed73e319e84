/** A generator that is ended before its first read runs none of its code, not even a `finally`. This one runs `close`. */
export function whenClosedUnread<Event>(
  events: AsyncIterable<Event>,
  close: () => unknown,
): AsyncGenerator<Event, void, undefined> {
  async function* guard(): AsyncGenerator<Event, void, undefined> {
    let isRead = false;
    try {
      // Taken below, which leaves the generator waiting inside the `try`.
      yield undefined as never;
      isRead = true;
      yield* events;
    } finally {
      if (!isRead) await close();
    }
  }
  const guarded = guard();
  void guarded.next();
  return guarded;
}
