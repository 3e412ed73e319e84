import { createTierline } from '@tierline/core';
import { browserStore } from '@tierline/store-browser';
import { fillAgentSample, finishAgentSample } from './sample.ts';

const tierline = createTierline({ store: browserStore('agent') });
Object.assign(globalThis, {
  fill: () => fillAgentSample(tierline),
  finish: () => finishAgentSample(tierline),
});
