import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { findChromium } from '../../scripts/chromium.js';
import { scratchFolder } from '../packaging/scratch.ts';

it('takes TIERLINE_CHROMIUM, or else looks for Chromium on the PATH', () => {
  const [empty, holding] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(holding, 'chromium'), '');
  const PATH = [empty, holding].join(delimiter);
  expect(findChromium({ PATH: empty })).toBeUndefined();
  expect(findChromium({ PATH })).toBe(join(holding, 'chromium'));
  expect(findChromium({ PATH, TIERLINE_CHROMIUM: 'elsewhere' })).toBe('elsewhere');
});
