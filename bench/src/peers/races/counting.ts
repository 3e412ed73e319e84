import { atLeast, atMost, figure } from '../../figures.ts';
import { TEXT_KINDS } from '../counting.ts';
import type { Result } from '../race.ts';
import { runJob } from '../run-job.ts';

export async function* countingRace(): AsyncGenerator<Result> {
  for (const kind of TEXT_KINDS) {
    const ours = await runJob('countText', { who: 'tierline', kind });
    const theirs = await runJob('countText', { who: 'gpt-tokenizer', kind });
    yield {
      title: `Counting ${kind}`,
      figures: [
        figure('Text', ours.bytes, 'bytes'),
        figure('Tokens', ours.tokens, 'count'),
        figure(
          "Difference from gpt-tokenizer's count",
          Math.abs(ours.tokens - theirs.tokens),
          'count',
          atMost(0),
        ),
        figure('Tierline', ours.unseenMs, 'ms'),
        figure('gpt-tokenizer', theirs.unseenMs, 'ms'),
        figure('Faster', theirs.unseenMs / ours.unseenMs, 'ratio', atLeast(1)),
        figure('Tierline, the same text again', ours.againMs, 'ms'),
        figure('gpt-tokenizer, the same text again', theirs.againMs, 'ms'),
      ],
    };
  }
}
