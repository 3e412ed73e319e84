import { type ReactElement, useMemo, useState } from 'react';
import { Button } from './button.tsx';
import { counted } from './format.ts';
import { TextBlock } from './text-block.tsx';

const LINES_AT_A_TIME = 500;

function lineElements(lines: readonly string[]): ReactElement[] {
  // Within a hunk, a line that starts with `---` is a removal and not a header.
  let isInHunk = false;
  return lines.map((line, number) => {
    if (line.startsWith('diff ')) isInHunk = false;
    const isHeader = !isInHunk || line.startsWith('@@');
    if (line.startsWith('@@')) isInHunk = true;
    const Tag = isHeader ? 'b' : line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span';
    // biome-ignore lint/suspicious/noArrayIndexKey: a line is known by its number.
    return <Tag key={number}>{`${line}\n`}</Tag>;
  });
}

/** A unified diff as it is, with its additions and removals marked. */
export function DiffText({ diff }: { readonly diff: string }): ReactElement {
  const lines = useMemo(() => diff.replace(/\n$/, '').split('\n'), [diff]);
  const [limit, setLimit] = useState(LINES_AT_A_TIME);
  return (
    <>
      <TextBlock label="Changes" kind="diff">
        {lineElements(lines.slice(0, limit))}
      </TextBlock>
      {lines.length > limit && (
        <Button onClick={() => setLimit(limit * 2)}>
          Show more ({counted(lines.length - limit, 'line')} left)
        </Button>
      )}
    </>
  );
}
