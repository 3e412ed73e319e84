import { memoryStore } from '@tierline/store-memory';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { playTurns } from '../../../packages/cli/src/playback/play.ts';
import { o200kTokenizer } from '../../../packages/core/src/tokens/o200k.ts';
import { type Figure, type FigureGroup, figure } from '../figures.ts';
import { BUDGET } from '../scale/synthetic-chat.ts';
import { mean } from '../scale/timing.ts';
import { readLongTranscripts } from '../transcripts/long-transcripts.ts';
import { textsOf } from '../transcripts/request-text.ts';
import { hasRecall } from './library.ts';

/** How often recall speaks up in a coding agent's run, where each block costs cache. */
export async function agentRunFigures(dataFolder: string): Promise<FigureGroup> {
  const figures: Figure[] = [];
  for (const [name, transcript] of readLongTranscripts(dataFolder)) {
    const blocks = new Set<string>();
    await withTierline(memoryStore(), async (tierline) => {
      const session = await tierline.session('agent', { budget: BUDGET });
      for await (const { request } of playTurns(session, transcript, { history: 'new', oversize: 'clip' })) {
        for (const text of textsOf(request.messages.at(-1), () => []).filter(hasRecall)) blocks.add(text);
      }
    });
    const requests = transcript.request.messages.filter((message) => {
      const { role, content } = message as { role: string; content: string | { type: string }[] };
      return role === 'user' && (typeof content === 'string' || content.some(({ type }) => type === 'text'));
    });
    figures.push(
      figure(`${name}: user messages`, requests.length, 'count'),
      figure(`${name}: recall blocks`, blocks.size, 'count'),
      figure(
        `${name}: tokens in a block`,
        mean([...blocks].map((text) => o200kTokenizer.count(text))) || 0,
        'count',
      ),
    );
  }
  return { title: 'Recall in coding-agent runs, at a budget of 32,000', figures };
}
