import { type Fields, fieldsOf, isRecord, patched, reuse } from '../shared/json.ts';

const bytesPerChunk = 0x2000;

type Change = (part: Fields, isOutput: boolean) => Fields;

function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let start = 0; start < bytes.length; start += bytesPerChunk) {
    binary += String.fromCharCode(...bytes.subarray(start, start + bytesPerChunk));
  }
  return btoa(binary);
}

/** The SDK reads a string as a URL if it is one, and otherwise as base64. */
function asText(data: unknown): unknown {
  if (data instanceof URL) return data.href;
  if (ArrayBuffer.isView(data))
    return toBase64(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  const isBuffer = Object.prototype.toString.call(data) === '[object ArrayBuffer]';
  return isBuffer ? toBase64(new Uint8Array(data as ArrayBuffer)) : data;
}

function storablePart(part: Fields, isOutput: boolean): Fields {
  if (part.type === 'image') return patched(part, { image: asText(part.image) });
  if (part.type !== 'file' && part.type !== 'reasoning-file') return part;
  const tagged = fieldsOf(part.data);
  if (tagged.type === 'data') return patched(part, { data: patched(tagged, { data: asText(tagged.data) }) });
  if (tagged.type !== 'url') return patched(part, { data: asText(part.data) });
  // A tagged link must be a URL object, so it takes the shape that allows a string.
  const url = tagged.originalUrl ?? asText(tagged.url);
  return patched(part, isOutput ? { type: 'file-url', data: undefined, url } : { data: url });
}

/** Maps the parts of a message that is not validated yet, and those of its tools' output. */
function mapParts(message: unknown, change: Change): unknown {
  const each = (list: unknown, visit: (part: Fields) => Fields): unknown =>
    Array.isArray(list)
      ? reuse(
          list,
          list.map((part) => (isRecord(part) ? visit(part) : part)),
        )
      : list;
  const visit = (part: Fields): Fields => {
    const output = fieldsOf(part.output);
    if (output.type !== 'content') return change(part, false);
    const value = each(output.value, (item) => change(item, true));
    return patched(part, { output: patched(output, { value }) });
  };
  return isRecord(message) ? patched(message, { content: each(message.content, visit) }) : message;
}

function sourceOf(part: Fields): unknown {
  return part.image ?? part.url ?? fieldsOf(part.data).data ?? part.data;
}

/** Writes bytes and URL objects as the strings that mean the same to the SDK, and can put them back. */
export class FileForms {
  readonly #originals = new Map<unknown, { readonly stored: Fields; readonly given: Fields }[]>();

  store(message: unknown): unknown {
    return mapParts(message, (given, isOutput) => {
      const stored = storablePart(given, isOutput);
      if (stored === given) return given;
      const source = sourceOf(stored);
      if (!this.#originals.has(source)) this.#originals.set(source, []);
      this.#originals.get(source)?.push({ stored, given });
      return stored;
    });
  }

  restore(message: unknown): unknown {
    if (this.#originals.size === 0) return message;
    return mapParts(message, (part) => {
      const given = this.#originals
        .get(sourceOf(part))
        ?.find(({ stored }) => stored.type === part.type && typeof stored.data === typeof part.data)?.given;
      return given
        ? patched(part, { type: given.type, image: given.image, data: given.data, url: undefined })
        : part;
    });
  }
}
