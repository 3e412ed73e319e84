// A host that never closes its sandbox. With `loop`, it leaves Python in an endless one.
import { pythonSandbox } from '@tierline/agent';

const project = {
  async files() {
    setTimeout(console.log, 200, 'under way');
    return [];
  },
  readFile: async () => '',
};
const code =
  process.argv[2] === 'loop' ? 'import os\nos.listdir("/project")\nwhile True: pass' : 'print(6 * 7)';
const { stdout } = await pythonSandbox({ timeoutMs: 600_000 }).run(code, { project, scope: 'host' });
process.stdout.write(stdout);
