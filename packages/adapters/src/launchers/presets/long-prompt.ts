import type { LaunchRequest } from '@plenum/core';
import type { TurnFolder } from '../command/turn-folder.js';

/**
 * If a prompt is too long for the CLI, moves its end into a file and tells the agent to read it.
 */
export function moveOverflowToFile(
  request: LaunchRequest,
  limit: number | undefined,
  folder: TurnFolder,
): LaunchRequest {
  const { prompt, access } = request;
  if (limit === undefined || prompt.length <= limit) return request;

  const note = [
    'The message below is too long to send at once, so it breaks off before its end.',
    'Before you do anything else, read all of the rest from this file, in parts if need be.',
    `File: ${folder.fill('{tempdir}/rest.md')}\n\n`,
  ].join('\n');
  const room = limit - note.length;
  const splitsCharacter = (prompt.codePointAt(room - 1) ?? 0) > 0xffff;
  const end = splitsCharacter ? room - 1 : room;
  folder.write('rest.md', prompt.slice(end));
  return {
    ...request,
    prompt: note + prompt.slice(0, end),
    access: access === 'none' ? 'read' : access,
  };
}
