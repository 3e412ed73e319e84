import type { Embedder } from '@tierline/core';
import { batchedEmbedder } from '../embedding/batched-embedder.ts';
import { checkEmbedder, type EmbedderOptions } from '../embedding/options.ts';
import { fieldsOf, listOf, withoutAbsent } from '../shared/json.ts';
import { indexOf } from '../shared/stream-event.ts';

interface EmbeddingsClient {
  readonly embeddings: { create(body: never, options: { signal: AbortSignal }): PromiseLike<unknown> };
}

/** An embedding model of OpenAI or a compatible server, on your own client. */
export function openaiEmbedder(
  client: EmbeddingsClient,
  model: string,
  options: EmbedderOptions = {},
): Embedder {
  checkEmbedder(
    { name: 'openaiEmbedder', sdk: 'openai', method: 'embeddings.create' },
    client,
    model,
    options,
  );
  const { dimensions } = options;
  return batchedEmbedder(
    {
      vendor: 'openai',
      client,
      model,
      limits: { texts: 2048, bytes: 300_000 },
      async request(input, { signal }) {
        // Left to itself the SDK asks for base64, and misreads a server that answers with numbers anyway.
        const body = withoutAbsent({ model, input, dimensions, encoding_format: 'float' });
        const reply = fieldsOf(await client.embeddings.create(body as never, { signal }));
        if (reply.error) throw reply;
        return listOf(reply.data)
          .map(fieldsOf)
          .sort((a, b) => indexOf(a.index) - indexOf(b.index))
          .map(({ embedding }) => embedding);
      },
    },
    options,
  );
}
