import { join } from 'node:path';
import type { Project, Tierline } from '@tierline/core';
import { anthropicMessages } from '@tierline/providers/anthropic';
import { sqliteStore } from '@tierline/store-sqlite';
import { withTierline } from '../../../packages/cli/src/playback/engine.ts';
import { withScratchFolder } from '../../../packages/cli/src/playback/scratch-folder.ts';
import { atLeast, type Figure, type FigureGroup, figure, under } from '../figures.ts';
import { inOwnProcess, ROOT } from '../own-process.ts';
import { fileFigure } from '../scale/file-size.ts';
import { median, timed } from '../scale/timing.ts';
import { stringsOf } from '../transcripts/request-text.ts';
import { type Definition, definitionsIn, KINDS, SCRIPT } from './definitions.ts';
import { isAnswered, pickQuestions, type Question, withoutTypings } from './questions.ts';
import type { IndexingCosts } from './worker.ts';

const BUDGET = 8000;
const QUESTIONS_PER_KIND = 60;
const SEED = 1;
const PROJECT = 'tree';

/** One of generated code, and one written by people. */
const TREES = {
  'the openai package': ['providers/node_modules/openai'],
  'the zod, kysely and ai packages': [
    'core/node_modules/zod',
    'store-sql/node_modules/kysely',
    'providers/node_modules/ai',
  ],
};

function indexInOwnProcess(db: string, folders: readonly string[]): Promise<IndexingCosts> {
  const paths = folders.map((folder) => join(ROOT, 'packages', folder));
  return inOwnProcess(new URL('worker.ts', import.meta.url), [db, PROJECT, ...paths]);
}

async function questionsAbout(project: Project): Promise<Question[]> {
  const definitions: Definition[] = [];
  for (const { path } of await project.files()) {
    if (SCRIPT.test(path)) definitions.push(...definitionsIn(path, await project.readFile(path)));
  }
  return pickQuestions(definitions, QUESTIONS_PER_KIND, SEED);
}

async function recallFigures(tierline: Tierline, questions: readonly Question[]): Promise<Figure[]> {
  const answered = new Set<Question>();
  const answeredStrictly = new Set<Question>();
  const times: number[] = [];
  for (const [index, question] of questions.entries()) {
    const session = await tierline.session(`question-${index}`, { project: PROJECT, budget: BUDGET });
    const messages = [{ role: 'user' as const, content: question.text }];
    const [ms, { request }] = await timed(() =>
      session.prepare(anthropicMessages, { model: 'claude-sonnet-4-5', max_tokens: 1024, messages }),
    );
    times.push(ms);
    const prompt = stringsOf(request.messages).join('\n');
    if (isAnswered(prompt, question)) answered.add(question);
    if (isAnswered(prompt, withoutTypings(question))) answeredStrictly.add(question);
  }
  const shareOf = (asked: readonly Question[]): number =>
    asked.filter((each) => answered.has(each)).length / asked.length;
  return [
    figure(
      `Definition in the request, ${questions.length} questions`,
      shareOf(questions),
      'share',
      atLeast(0.9),
    ),
    ...KINDS.map((kind) =>
      figure(`  ${kind}`, shareOf(questions.filter((each) => each.kind === kind)), 'share'),
    ),
    figure(
      'The same, not counting .d.ts copies',
      answeredStrictly.size / questions.length,
      'share',
      atLeast(0.9),
    ),
    figure('A turn with recall, median', median(times), 'ms'),
  ];
}

async function measureTree(name: string, folders: readonly string[], db: string): Promise<FigureGroup> {
  const costs = await indexInOwnProcess(db, folders);
  return withTierline(sqliteStore(db), async (tierline) => {
    const project = tierline.project(PROJECT);
    const files = await project.files();
    const textBytes = files.reduce((sum, { bytes }) => sum + bytes, 0);
    const items = files.reduce((sum, { chunks }) => sum + chunks, 0);
    return {
      title: `A source tree on SQLite, at a budget of 8,000: ${name}, as installed`,
      figures: [
        figure('Files', files.length, 'count', atLeast(2000)),
        ...(await recallFigures(tierline, await questionsAbout(project))),
        figure('Indexing', costs.firstMs, 'ms'),
        figure('Indexing again, unchanged', costs.againMs, 'ms'),
        figure('Again against the first time', costs.againMs / costs.firstMs, 'ratio', under(0.1)),
        figure('Resident memory before indexing', costs.startRssBytes, 'bytes'),
        figure('Resident memory at its peak', costs.peakRssBytes, 'bytes'),
        figure('Heap afterwards', costs.heapBytes, 'bytes'),
        fileFigure('File', { items, textBytes, fileBytes: costs.fileBytes }),
        figure('File against the text', costs.fileBytes / textBytes, 'ratio'),
      ],
    };
  });
}

export async function* sourceTreeFigures(): AsyncGenerator<FigureGroup> {
  for (const [name, folders] of Object.entries(TREES)) {
    yield await withScratchFolder((scratch) => measureTree(name, folders, join(scratch, 'tree.db')));
  }
}
