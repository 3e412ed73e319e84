import { type JsonObject, mapFields } from './values.ts';

/**
 * A JSON value that borrows from other stored values, so that their text is stored once and values of
 * the same shape share one template. A number is a link: the index of an object, array or string among
 * the sources, in document order. An array begins with its kind.
 */
export type Template = unknown;

const Kind = { list: 0, number: 1, joined: 2 } as const;
const MIN_EMBEDDED_CHARS = 64;
const MAX_EMBEDDED_STRINGS = 8;

function nodesOf(sources: readonly unknown[]): unknown[] {
  const nodes: unknown[] = [];
  const visit = (node: unknown): void => {
    if (typeof node === 'string') nodes.push(node);
    if (typeof node !== 'object' || node === null) return;
    nodes.push(node);
    for (const child of Object.values(node)) visit(child);
  };
  for (const source of sources) visit(source);
  return nodes;
}

export function makeTemplate(value: unknown, sources: readonly unknown[]): Template {
  const links = new Map<unknown, number>();
  nodesOf(sources).forEach((node, index) => {
    if (!links.has(node)) links.set(node, index);
  });
  let longStrings: string[] | undefined;

  const segments = (text: string): Template[] => {
    longStrings ??= [...links.keys()]
      .filter((node): node is string => typeof node === 'string' && node.length >= MIN_EMBEDDED_CHARS)
      .sort((a, b) => b.length - a.length)
      .slice(0, MAX_EMBEDDED_STRINGS);
    let parts: Template[] = [text];
    for (const long of longStrings) {
      parts = parts.flatMap((part) => {
        const at = typeof part === 'string' ? part.indexOf(long) : -1;
        if (typeof part !== 'string' || at < 0) return [part];
        return [part.slice(0, at), links.get(long), part.slice(at + long.length)];
      });
    }
    return parts;
  };

  const describe = (node: unknown): Template => {
    if (typeof node === 'number') return [Kind.number, node];
    const link = links.get(node);
    if (link !== undefined) return link;
    if (typeof node === 'string') {
      const parts = node.length > MIN_EMBEDDED_CHARS ? segments(node) : [];
      return parts.length > 1 ? [Kind.joined, ...parts] : node;
    }
    if (Array.isArray(node)) return [Kind.list as Template].concat(node.map(describe));
    return typeof node === 'object' && node !== null ? mapFields(node as JsonObject, describe) : node;
  };
  return describe(value);
}

/**
 * The inverse of `makeTemplate`. Linked objects are the sources' own, not copies. For a template from outside,
 * `mostJoined` bounds the characters of the strings that it builds.
 */
export function fillTemplate(
  template: Template,
  sources: readonly unknown[],
  mostJoined = Number.POSITIVE_INFINITY,
): unknown {
  const nodes = nodesOf(sources);
  let joined = 0;
  const fill = (node: Template): unknown => {
    if (typeof node === 'number') return nodes[node];
    if (typeof node !== 'object' || node === null) return node;
    if (!Array.isArray(node)) return mapFields(node as JsonObject, fill);
    if (node[0] === Kind.number) return node[1];
    const parts = node.slice(1).map(fill);
    if (node[0] !== Kind.joined) return parts;
    for (const part of parts) joined += typeof part === 'string' ? part.length : Number.POSITIVE_INFINITY;
    if (joined > mostJoined) throw new RangeError('it grows too large');
    return parts.join('');
  };
  return fill(template);
}
