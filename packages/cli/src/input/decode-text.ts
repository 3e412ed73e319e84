import { isUtf8 } from 'node:buffer';
import { unreadable } from './read-source.ts';

const LINE_FEED = 0x0a;
const SAVE_AS_UTF8 = 'Save it as UTF-8.';

/** JSON begins with an ASCII character, so a zero byte shows UTF-16 even without a byte order mark. */
export function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

function firstInvalidLine(bytes: Uint8Array): number {
  let line = 1;
  for (let start = 0; ; line++) {
    const end = bytes.indexOf(LINE_FEED, start);
    if (end < 0 || !isUtf8(bytes.subarray(start, end))) return line;
    start = end + 1;
  }
}

function decode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** UTF-8 or UTF-16 as text, without a byte order mark and with `\n` for every line ending. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const encoding = encodingOf(bytes);
  const text = decode(bytes, encoding);
  if (text === undefined && encoding === 'utf-8' && !bytes.includes(0)) {
    throw unreadable(source, `line ${firstInvalidLine(bytes)} is not valid UTF-8`, SAVE_AS_UTF8);
  }
  if (text === undefined || text.includes('\0')) {
    throw unreadable(source, 'it is binary, not UTF-8 or UTF-16 text', 'Give a JSON or JSON Lines file.');
  }
  if (text.trim() === '') throw unreadable(source, 'it is empty', 'Give a file that holds a conversation.');
  // Files joined end to end keep a mark each. JSON strings hold no raw line endings, so no content changes.
  return text.replace(/\r\n?\uFEFF?|\n\uFEFF/g, '\n');
}
