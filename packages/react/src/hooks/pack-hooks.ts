import type { Pack, PackItem } from '@tierline/core';
import { useCallback, useEffect, useMemo } from 'react';
import { newDraftOf, packDiffOf, packOf, previewOf } from '../stores/packs.ts';
import { linkOf } from '../stores/scope.ts';
import type { ContextPackState, PackDiffState, UseContextPackOptions } from './hook-types.ts';
import { useScope } from './provider.ts';
import { useBoth, useQuery } from './use-store.ts';

const DEFAULT_DEBOUNCE_MS = 250;

const idsIn = (pack: Pack | undefined, isWanted: (item: PackItem) => boolean): Set<string> =>
  new Set(pack?.items.filter(isWanted).map(({ id }) => id));

/** A stored pack, or a preview of the next one. */
export function useContextPack({
  packId,
  draft,
  debounceMs = DEFAULT_DEBOUNCE_MS,
}: UseContextPackOptions = {}): ContextPackState {
  const scope = useScope();
  const { key } = scope;
  const isPreview = packId === undefined;
  const next = useQuery(key && previewOf(key));
  const plain = useQuery(key && (isPreview ? previewOf(key) : packOf(key, packId)));
  const drafted = useQuery(useMemo(() => (key && isPreview ? newDraftOf(key) : undefined), [key, isPreview]));
  const { peek } = drafted;
  useEffect(() => peek()?.type(draft, debounceMs), [peek, draft, debounceMs]);

  const pack = drafted.value ?? plain.value;
  const recalledIds = useMemo(() => {
    const anyway = idsIn(plain.value, () => true);
    return idsIn(plain.value && drafted.value, ({ id, form }) => form === 'recalled' && !anyway.has(id));
  }, [plain.value, drafted.value]);
  const pinnedIds = useMemo(() => {
    // A stored pack tells what was pinned then, and the next one holds all that is now.
    const pinned = idsIn(next.value, (item) => item.pinned);
    return idsIn(pack, ({ id }) => pinned.has(id));
  }, [pack, next.value]);
  const explain = useCallback(
    async (itemId: string) => {
      const link = await linkOf(scope);
      return packId === undefined
        ? link.session.explainNext(itemId, { draft: peek()?.draft })
        : link.explain(packId, itemId);
    },
    [scope, packId, peek],
  );
  return {
    ...useBoth(plain, drafted),
    isLoading: plain.loading.isLoading,
    pack,
    recalledIds,
    pinnedIds,
    explain,
  };
}

/** Idle unless both ids are given. */
export function usePackDiff(
  beforePackId: string | undefined,
  afterPackId: string | undefined,
): PackDiffState {
  const { key } = useScope();
  const { value, loading } = useQuery(
    key && beforePackId && afterPackId ? packDiffOf(key, beforePackId, afterPackId) : undefined,
  );
  return { ...loading, diff: value };
}
