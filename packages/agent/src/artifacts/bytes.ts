import { TierlineError } from '@tierline/core';
import type { WorkspaceFile } from './ports.ts';

export const MAX_FILE_BYTES = 16 * 1024 * 1024;
/** In one patch. */
export const MAX_FILES = 200;
const BASE64_CHUNK = 0x2000;

export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Keeps a byte order mark. Undefined for anything but UTF-8 without a NUL. */
export function textOf(bytes: Uint8Array): string | undefined {
  if (bytes.includes(0)) return undefined;
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export async function hashOf(bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += BASE64_CHUNK) {
    binary += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BASE64_CHUNK));
  }
  return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** Throws `limit_exceeded`. */
export function checkSize(what: string, size: number, max = MAX_FILE_BYTES, unit = 'bytes'): void {
  if (size <= max) return;
  throw new TierlineError('limit_exceeded', `${what} has ${size} ${unit}, and the limit is ${max}.`, {
    fix: 'Make it smaller, or split it.',
    facts: { size, max },
  });
}

/** Whether two files have the same bytes, or are both absent. */
export function isSame(one: WorkspaceFile | undefined, other: WorkspaceFile | undefined): boolean {
  if (!one || !other) return one === other;
  return (
    one.content.length === other.content.length && one.content.every((byte, at) => byte === other.content[at])
  );
}
