// Applies or undoes an artifact, and kills itself just before the given rename, unlink or rmdir.
import fs from 'node:fs/promises';
import { artifactsOf, commandGate, nodeWorkspace } from '@tierline/agent';
import { createTierline } from '@tierline/core';
import { sqliteStore } from '@tierline/store-sqlite';

const { database, root, id, call, step, test } = JSON.parse(process.argv[2]);
let steps = 0;
for (const name of ['rename', 'unlink', 'rmdir']) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (++steps === step) process.kill(process.pid, 'SIGKILL');
    return real(...args);
  };
}
const tierline = createTierline({ store: sqliteStore(database) });
const gate = test && commandGate({ command: process.execPath, args: ['-e', test] });
await artifactsOf(tierline.project('shop'), { workspace: nodeWorkspace(root), gate })[call](id);
await tierline.close();
