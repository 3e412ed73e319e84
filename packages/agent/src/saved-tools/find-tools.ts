import type { Project } from '@tierline/core';
import type { SavedTool } from './saved-tool-types.ts';
import { pathOf } from './tool-page.ts';

const MAX_FOUND = 5;
const MAX_HITS = 100;

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));

/**
 * In the order of the project's search. Its other files can crowd a tool out of the hits, so the tools that share
 * words with the query come next. A blank query gives those that have worked most often.
 */
export async function findTools(
  project: Project,
  tools: readonly SavedTool[],
  query: string,
): Promise<SavedTool[]> {
  if (tools.length === 0) return [];
  const paths = (await project.search(query, { limit: MAX_HITS })).map(({ item }) => item.path);
  const wanted = wordsOf(query);
  return tools
    .map((tool) => ({
      tool,
      rank: paths.includes(pathOf(tool.name)) ? paths.indexOf(pathOf(tool.name)) : MAX_HITS,
      shared: [...wordsOf(`${tool.name} ${tool.description}`)].filter((word) => wanted.has(word)).length,
      successes: tool.uses - tool.failures,
    }))
    .filter(({ rank, shared }) => rank < MAX_HITS || shared > 0 || query.trim() === '')
    .sort((a, b) => a.rank - b.rank || b.shared - a.shared || b.successes - a.successes)
    .slice(0, MAX_FOUND)
    .map(({ tool }) => tool);
}
