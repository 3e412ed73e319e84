import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { describe } from 'vitest';
import { root } from '../../scripts/process.js';
import { itRunsTheUmbrella, useProject } from '../packaging/installs/checks.ts';
import { MANAGERS } from '../packaging/installs/project.ts';

const commit = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: root, encoding: 'utf8' }).trim();
const url = `git+${pathToFileURL(root).href.replace(/\/$/, '')}#${commit}`;

describe.each(MANAGERS)('%s installs the last commit by its git URL', (manager) =>
  itRunsTheUmbrella(useProject(manager, () => ({ tierline: url }))),
);
