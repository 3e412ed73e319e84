import { clip } from '../text/shorten.ts';
import type { Item } from './item.ts';
import { messageText } from './message-text.ts';

const PREVIEW_CHARS = 100;

/** One line, for a list. */
export function previewOf(item: Item | undefined): string {
  return item ? clip(messageText(item.message), PREVIEW_CHARS) : '';
}
