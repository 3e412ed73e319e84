import type { Artifact } from '@tierline/agent';
import type { Compaction, ContextItem } from '@tierline/core';

export interface Row {
  readonly item: ContextItem;
  /** What regenerating answers: the user's message before an assistant's item, or one that ends the branch. */
  readonly questionId: string | undefined;
  readonly opensAnswer: boolean;
  /** Those that its calls made. */
  readonly artifacts: readonly Artifact[];
  /** Those whose summary ends with it. */
  readonly compactions: readonly Compaction[];
}

const NONE: readonly never[] = [];

function groupBy<Value, Key>(values: readonly Value[], keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) groups.set(keyOf(value), [...(groups.get(keyOf(value)) ?? []), value]);
  return groups;
}

export function rowsOf(
  items: readonly ContextItem[],
  compactions: readonly Compaction[],
  artifacts: readonly Artifact[],
): Row[] {
  const endingAt = groupBy(compactions, ({ throughSeq }) => throughSeq);
  const madeBy = groupBy(artifacts, ({ provenance }) => provenance?.itemId);
  let questionId: string | undefined;
  return items.map((item, index) => {
    if (item.role === 'user') questionId = item.id;
    const isAnswer = item.role === 'assistant';
    return {
      item,
      questionId: isAnswer || (item.role === 'user' && index === items.length - 1) ? questionId : undefined,
      opensAnswer: isAnswer && items[index - 1]?.role === 'user',
      artifacts: madeBy.get(item.id) ?? NONE,
      compactions: endingAt.get(item.seq) ?? NONE,
    };
  });
}
