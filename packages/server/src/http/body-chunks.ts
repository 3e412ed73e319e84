const MOST_DISCARDED_BYTES = 64 * 1024 * 1024;

async function discard(reader: ReadableStreamDefaultReader<Uint8Array>): Promise<void> {
  for (let bytes = 0; bytes <= MOST_DISCARDED_BYTES; ) {
    const { done, value } = await reader.read();
    if (done) return;
    bytes += value.byteLength;
  }
  await reader.cancel();
}

/**
 * When the caller stops early, the rest is read and dropped. Cancelling would close the connection before the refusal
 * is sent, and leaving it would block the connection's next request.
 */
export async function* chunksOf({ body }: Request): AsyncGenerator<Uint8Array> {
  const reader = body?.getReader();
  if (!reader) return;
  try {
    for (let step = await reader.read(); !step.done; step = await reader.read()) yield step.value;
  } finally {
    // It fails only when the sender has gone.
    void Promise.allSettled([discard(reader)]);
  }
}
