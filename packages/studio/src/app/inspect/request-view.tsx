import { useQuery } from '@tanstack/react-query';
import { TierlineClientError } from '@tierline/client';
import { useContextPack } from '@tierline/react';
import { Download, Eraser } from 'lucide-react';
import { type ReactElement, useEffect, useMemo, useState } from 'react';
import type { Turn } from '../../wire.ts';
import { useRoutedSession } from '../api/routed-session.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { download } from '../ui/download.ts';
import { formatBytes } from '../ui/format.ts';
import { Loaded } from '../ui/loaded.tsx';
import { LongText } from '../ui/long-text.tsx';
import { EmptyState } from '../ui/states.tsx';
import { JsonOutline } from './json-outline.tsx';

function Request({ request, number }: { readonly request: object; readonly number: number }): ReactElement {
  const [isRaw, setRaw] = useState(false);
  // Parsing kept the order of its keys, so this is the text that an SDK sends.
  const text = useMemo(() => JSON.stringify(request), [request]);
  const bytes = useMemo(() => new Blob([text]).size, [text]);
  return (
    <>
      <div className="row request-bar">
        <Button aria-pressed={!isRaw} onClick={() => setRaw(false)}>
          Readable
        </Button>
        <Button aria-pressed={isRaw} onClick={() => setRaw(true)}>
          JSON
        </Button>
        <span className="muted">{formatBytes(bytes)}, exactly as it was prepared</span>
        <CopyButton text={text} label="Copy the request" />
        <IconButton
          icon={Download}
          label="Download the request"
          onClick={() => download(`turn-${number}.json`, [text])}
        />
      </div>
      {isRaw ? <LongText label="The request as JSON" text={text} /> : <JsonOutline value={request} />}
    </>
  );
}

export function RequestView({ turn }: { readonly turn: Turn }): ReactElement {
  const session = useRoutedSession();
  // The pack is read again after an erasure, and so must its request be.
  const { pack } = useContextPack({ packId: turn.packId });
  const query = useQuery({
    queryKey: ['request', turn.packId],
    queryFn: () => session.replay(turn.packId),
    // It is large, and an erasure must not leave a copy here.
    gcTime: 0,
    structuralSharing: false,
  });
  const { refetch } = query;
  useEffect(() => {
    if (pack) void refetch({ cancelRefetch: false });
  }, [pack, refetch]);
  if (TierlineClientError.is(query.error, 'erased')) {
    return (
      <EmptyState icon={Eraser} title="This request held an item that has been erased">
        An erasure removes the text from every stored request, so this one can be neither shown nor sent
        again. Its pack still tells what else it held.
      </EmptyState>
    );
  }
  return <Loaded query={query}>{(request) => <Request request={request} number={turn.number} />}</Loaded>;
}
