import type { Frame, SplitRequest } from '@tierline/core';
import { blocksOf, decodeContent, textBlock } from '../shared/content.ts';
import { fieldsOf, isAbsent, isEmpty, listOf, without } from '../shared/json.ts';
import { jsonOf } from '../shared/nesting.ts';
import { openRequest, readDefinitions, requestRoot } from '../shared/request.ts';

function systemTexts(system: unknown): string[] {
  if (isAbsent(system)) return [];
  return decodeContent<never>(system, requestRoot.at('system'), () => undefined).map((part) =>
    part.type === 'text' ? part.text : jsonOf(part.native, 'request'),
  );
}

export function split(request: unknown): SplitRequest {
  const { body, messages, model } = openRequest(request);
  const tools = readDefinitions(body, 'tools').map((tool) => without(tool, ['cache_control']));
  const schemas = [fieldsOf(body.output_config).format, body.output_format];
  const servers = listOf(body.mcp_servers);
  // An MCP server's token is sent, but never stored.
  const hasToken = servers.some((server) => !isAbsent(fieldsOf(server).authorization_token));
  return {
    frame: {
      ...body,
      messages: [],
      ...(hasToken && {
        mcp_servers: servers.map((server) => without(fieldsOf(server), ['authorization_token'])),
      }),
    },
    ...(hasToken && { restore: (fitted: Frame) => ({ ...fitted, mcp_servers: body.mcp_servers }) }),
    history: messages,
    model,
    maxOutputTokens: requestRoot.optionalCount(body, 'max_tokens'),
    system: systemTexts(body.system),
    tools: [...tools, ...schemas.filter((schema) => !isAbsent(schema))],
  };
}

export function addInstructions(frame: Frame, text: string): Frame {
  const { system } = frame;
  if (isEmpty(system)) return { ...frame, system: text };
  if (typeof system === 'string') return { ...frame, system: `${system}\n\n${text}` };
  return { ...frame, system: [...blocksOf(system), textBlock(text)] };
}
