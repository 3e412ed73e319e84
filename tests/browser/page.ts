// What the harness bundles into each page and worker. Tests reach it as the global `lib`.
import * as core from '@tierline/core';
import * as testing from '@tierline/core/testing';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { openaiChat } from '@tierline/providers/openai';
import { browserStore } from '@tierline/store-browser';
import { memoryStore } from '@tierline/store-memory';
import { assertEqual } from '../../packages/core/src/testing/assertions.ts';
import * as fixtures from '../../packages/core/src/testing/fixtures.ts';
import { seededIntegers } from '../../packages/core/src/testing/index-fixtures.ts';
import * as sample from '../sessions/sample.ts';
import * as helpers from './page-helpers.ts';

const exposed = {
  ...core,
  ...testing,
  ...helpers,
  ...sample,
  fixtures: { ...fixtures, assertEqual, seededIntegers },
  anthropicMessages,
  openaiChat,
  browserStore,
  memoryStore,
};

declare global {
  const lib: typeof exposed;
  /** For what a test keeps in a page between two calls of `evaluate`. */
  const kept: Record<string, any>;
}

Object.assign(globalThis, { lib: exposed, kept: {} });
