import type { Logger } from '@tierline/core';
import { pino } from 'pino';

export interface JsonLoggerOptions {
  /** Default `info`. */
  readonly level?: keyof Logger | 'silent' | undefined;
  /** Default: standard output. */
  readonly destination?: { write(line: string): unknown } | undefined;
}

/** A pino logger, which writes one JSON object a line. */
export function jsonLogger({ level = 'info', destination }: JsonLoggerOptions = {}): Logger {
  return pino({ level }, destination);
}
