import { useQuery } from '@tanstack/react-query';
import { useContextItems } from '@tierline/react';
import { useEffect, useState } from 'react';
import { useRoutedSession } from '../../api/routed-session.ts';

/** Every page between it and the end has to be read. */
const FARTHEST_ITEMS = 2000;

/** `apart`: it is too far back, or on another branch. */
type Place = 'seeking' | 'listed' | 'apart';

/** Pages back to the item that the address names. */
export function useLinkedItem(itemId: string | undefined): Place | undefined {
  const session = useRoutedSession();
  const { items, isLoading, hasOlder, loadOlder } = useContextItems();
  const [hasFailed, setFailed] = useState(false);
  const { data: seq, isPending } = useQuery({
    queryKey: ['item-seq', itemId],
    queryFn: async () => (await session.item(itemId ?? '')).seq,
    enabled: itemId !== undefined,
    staleTime: Infinity,
  });
  const [first, last] = [items[0]?.seq ?? 0, items.at(-1)?.seq ?? 0];
  const isAhead = seq !== undefined && seq < first && last - seq <= FARTHEST_ITEMS && hasOlder && !hasFailed;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each page that arrives asks for the next
  useEffect(() => {
    if (isAhead) loadOlder().catch(() => setFailed(true));
  }, [isAhead, first, loadOlder]);

  if (itemId === undefined) return undefined;
  if (items.some(({ id }) => id === itemId)) return 'listed';
  return isLoading || isPending || isAhead ? 'seeking' : 'apart';
}
