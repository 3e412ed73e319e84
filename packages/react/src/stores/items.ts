import type { ContextItem } from '@tierline/core';
import type { AnySession, Link } from '../sources/backend.ts';
import type { ChannelEvent } from './channel.ts';
import { refTo, SessionQuery, touches } from './session-query.ts';
import { NONE, type Page, take } from './values.ts';

const PAGE = 100;
/** After more new items than this, it starts again from the last page. */
const MOST_CAUGHT_UP = 499;

type Items = Page<ContextItem>;

async function lastItems(
  session: AnySession,
  most: number,
  bounds?: { readonly after?: number; readonly before?: number },
): Promise<Items> {
  // For the client, `limit` is the size of a page.
  const options = { ...bounds, newestFirst: true, ...('runs' in session && { limit: most + 1 }) };
  const { values, hasMore } = await take(session.items(options), most);
  return { values: [...values].reverse(), hasMore };
}

/** An item's ancestors never change, so what is known up to the page's first item still holds. */
function joined(known: Items, page: Items): Items | undefined {
  const at = known.values.findLastIndex(({ id }) => id === page.values[0]?.id);
  return at < 0 ? undefined : { ...known, values: [...known.values.slice(0, at), ...page.values] };
}

/** The end of the branch. Events only say when to read, so their order against the reads does not matter. */
class ItemsQuery extends SessionQuery<Items> {
  /** Pinned, unpinned or erased since they were read. */
  private readonly changedIds = new Set<string>();
  private isTrusted = false;

  loadOlder(): Promise<void> {
    const { value: asked } = this.state;
    return this.inTurn(async () => {
      const { value } = this.state;
      const [first] = value?.values ?? NONE;
      // A list that is being scrolled asks many times for the same page.
      if (!value?.hasMore || !first || first.id !== asked?.values[0]?.id) return;
      const page = await lastItems((await this.channel.link).session, PAGE, { before: first.seq });
      this.push({ ...page, values: [...page.values, ...value.values] });
    });
  }

  reread(itemId: string): Promise<void> {
    this.changedIds.add(itemId);
    return this.refresh();
  }

  protected receive(event: ChannelEvent): boolean {
    if (event.type === 'restart') this.isTrusted = false;
    if (event.type === 'erased') for (const id of event.itemIds) this.changedIds.add(id);
    if (event.type === 'context_tier_updated') for (const { itemId } of event.pins) void this.reread(itemId);
    return touches(event, 'messages', 'branch');
  }

  protected async readFrom({ session }: Link): Promise<Items> {
    const changedIds = new Set(this.changedIds);
    const known = this.isTrusted ? this.state.value : undefined;
    this.changedIds.clear();
    this.isTrusted = true;
    try {
      const items = await this.readEnd(session, known);
      const values = items.values.map((item) => (changedIds.has(item.id) ? session.item(item.id) : item));
      return { ...items, values: await Promise.all(values) };
    } catch (error) {
      for (const id of changedIds) this.changedIds.add(id);
      this.isTrusted &&= known !== undefined;
      throw error;
    }
  }

  private async readEnd(session: AnySession, known: Items | undefined): Promise<Items> {
    const last = known?.values.at(-1);
    const longer =
      known && last && joined(known, await lastItems(session, MOST_CAUGHT_UP, { after: last.seq - 1 }));
    if (longer) return longer;
    const page = await lastItems(session, PAGE);
    return (known && joined(known, page)) ?? page;
  }
}

export const itemsOf = refTo('items', ItemsQuery);
