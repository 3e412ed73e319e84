import ignore, { type Ignore } from 'ignore';

/** The library makes a regular expression of each line, which cannot be of any length. */
const LONGEST_PATTERN = 1024;

/** Windows PowerShell writes UTF-16. */
export function decodePatterns(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
}

/** The patterns of one `.gitignore`. */
export class IgnorePatterns {
  private readonly rules: Ignore;
  private readonly byDepth = new Map<number, Ignore>();

  constructor(patterns: string) {
    const lines = patterns.split(/\r?\n/).filter(({ length }) => length <= LONGEST_PATTERN);
    this.rules = ignore({ ignorecase: false }).add(lines);
  }

  /** `names` lead from the file's own folder. Undefined when no pattern matches. */
  ignores(names: readonly string[], isFolder: boolean): boolean | undefined {
    const { ignored, unignored } = this.matcher(names.length).test(names.join('/') + (isFolder ? '/' : ''));
    return ignored || unignored ? ignored : undefined;
  }

  /** The library ignores all that is in an ignored folder, but a deeper file may have let that folder in again. */
  private matcher(depth: number): Ignore {
    let matcher = this.byDepth.get(depth);
    if (!matcher) {
      const parents = Array.from({ length: depth - 1 }, (_, above) => `!/${'*/'.repeat(above + 1)}`);
      matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(this.rules).add(parents);
      this.byDepth.set(depth, matcher);
    }
    return matcher;
  }
}
