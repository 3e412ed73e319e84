import { atMost, type FigureGroup, figure, under } from '../figures.ts';
import { FLASH_TARGET, HISTORIES, type HistoryKind, measureFlashSave } from './flash-save.ts';
import { claude, gpt } from './vendors.ts';

export async function* flashSaveFigures(): AsyncGenerator<FigureGroup> {
  const target = atMost(FLASH_TARGET);
  for (const vendor of [gpt, claude]) {
    for (const kind of Object.keys(HISTORIES) as HistoryKind[]) {
      const costs = await measureFlashSave(vendor, kind);
      yield {
        title: `A flash save on SQLite at a budget of 126,000: ${vendor.model}, ${kind}`,
        figures: [
          figure('Tokens before', costs.tokensBefore, 'count'),
          figure('Of those, the last ten messages', costs.lastTenTokens, 'count'),
          figure('Tokens after, by status', costs.tokensAfter, 'count', target),
          figure('Of those, the system prompt and tools', costs.instructionTokens, 'count'),
          figure('The next request, by its pack', costs.nextRequestTokens, 'count', target),
          figure(
            'The next request, by an independent o200k count',
            costs.nextRequestReferenceTokens,
            'count',
            target,
          ),
          figure('Broken rules and missing recent messages', costs.problems.length, 'count', atMost(0)),
          figure('Time', costs.ms, 'ms', under(2000)),
        ],
      };
    }
  }
}
