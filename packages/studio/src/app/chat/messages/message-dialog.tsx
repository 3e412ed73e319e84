import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useRoutedSession } from '../../api/routed-session.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { plural } from '../../ui/format.ts';
import { InlineError, LoadingState } from '../../ui/states.tsx';
import { promptIn } from '../composer/commands.ts';
import { useDraft } from '../composer/draft.ts';
import { Marks, speakerOf } from './message.tsx';
import { MessageBody } from './message-body.tsx';

interface MessageDialogProps {
  readonly itemId: string;
  readonly onClose: () => void;
}

/** One message, wherever it is, and why the next request would have it or not. */
export function MessageDialog({ itemId, onClose }: MessageDialogProps): ReactElement {
  const session = useRoutedSession();
  const draft = promptIn(useDraft().get());
  const { data, error } = useQuery({
    queryKey: ['explanation', itemId, draft],
    queryFn: () => Promise.all([session.item(itemId), session.explainNext(itemId, { draft })]),
    gcTime: 0,
  });
  const [item, why] = data ?? [];
  return (
    <Dialog title={item ? `Message #${item.seq}` : 'Message'} shape="large" onClose={onClose}>
      {error ? <InlineError error={error} /> : !data && <LoadingState />}
      {item && why && (
        <div className="stack">
          <div className="notice stack explanation" data-tone={why.included ? 'green' : undefined}>
            <strong>{why.included ? 'In the next request' : 'Not in the next request'}</strong>
            <p>{why.sentence}</p>
          </div>
          <div className="row">
            <strong>{speakerOf(item)}</strong>
            <small>about {plural(item.tokens, 'token')}</small>
            <Marks item={item} />
          </div>
          <MessageBody item={item} />
        </div>
      )}
    </Dialog>
  );
}
