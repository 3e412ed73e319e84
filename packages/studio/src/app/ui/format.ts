const LOCALE = 'en-US';
const whole = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat(LOCALE, { notation: 'compact', maximumFractionDigits: 1 });
const time = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const formatCount = (count: number): string => whole.format(count);
export const formatCompact = (count: number): string => compact.format(count);
export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;
export const formatTime = (at: Date | string): string => time.format(new Date(at));

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}

/** One call often costs less than a cent. */
export function formatDollars(dollars: number): string {
  const digits = dollars === 0 || dollars >= 0.1 ? 2 : 4;
  return `$${dollars.toLocaleString(LOCALE, { minimumFractionDigits: digits, maximumFractionDigits: digits })}`;
}

export function formatDuration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** The cause, and the fix if the error has one. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { message, fix } = error as Error & { fix?: string };
  return fix && !message.includes(fix) ? `${message} ${fix}` : message;
}
