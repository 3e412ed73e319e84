/**
 * Reads a piece only when the last has been taken, so a slow reader holds no more than that. The first is read here,
 * so that an early failure still gets its status. A later one goes to `onError`, and breaks the stream.
 */
export async function textStream(
  pieces: AsyncIterable<string>,
  onError: (error: unknown) => void,
): Promise<ReadableStream<Uint8Array>> {
  const iterator = pieces[Symbol.asyncIterator]();
  const encoder = new TextEncoder();
  const first = await iterator.next();
  return new ReadableStream({
    start: (controller) =>
      first.done ? controller.close() : controller.enqueue(encoder.encode(first.value)),
    async pull(controller) {
      const step = await iterator.next().catch((error: unknown) => {
        onError(error);
        throw new Error('The answer broke off.');
      });
      if (step.done) controller.close();
      else controller.enqueue(encoder.encode(step.value));
    },
    cancel: async () => void (await iterator.return?.()),
  });
}
