// Usage: npx tsx tests/browser/measure.ts [--power] [ITEMS...]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startBrowser } from './harness.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { power: { type: 'boolean' } },
});
const options = JSON.stringify({ durability: values.power ? 'power' : 'process' });

for (const items of positionals.length > 0 ? positionals.map(Number) : [1000, 10_000, 100_000]) {
  const browser = await startBrowser(join(import.meta.dirname, 'measure-page.ts'));
  try {
    const tab = await browser.newTab();
    console.log(`${items} items, in ms:`, await tab.evaluate(`measure(${items}, ${options})`));
  } finally {
    await browser.close();
  }
}
