import fs from 'node:fs/promises';
import path from 'node:path';
import type { Agent, LaunchRequest, LaunchResult } from '@plenum/core';
import { parleyReply, type ParleyStance } from './parley-replies.js';

/** What a scripted participant does in one turn. By default it agrees, and changes one file. */
export interface ParleyMove extends ParleyStance {
  /** Replaces the scripted reply. With `null`, the turn delivers nothing. */
  reply?: string | null;
  /** Other files to write in the workspace, in place of an implementer's default change. */
  files?: Readonly<Record<string, string>>;
  result?: Partial<LaunchResult>;
}

export type ParleyScript = (
  request: LaunchRequest,
) => ParleyMove | undefined | Promise<ParleyMove | undefined>;

/** A scripted Parley participant that works in its workspace, in this process. */
export function scriptedParticipant(
  id: string,
  script: ParleyScript = () => undefined,
  model?: string,
): Agent {
  const launch = async (request: LaunchRequest): Promise<LaunchResult> => {
    const { turn, access, cwd = '.' } = request;
    const move = (await script(request)) ?? {};
    const { reply = parleyReply(turn, move), result } = move;
    const files =
      move.files ?? (access === 'code' ? { 'scripted-change.txt': `${turn.id}\n` } : {});
    for (const [name, text] of Object.entries(files)) {
      await fs.mkdir(path.dirname(path.join(cwd, name)), { recursive: true });
      await fs.writeFile(path.join(cwd, name), text);
    }
    if (turn.output === null || reply === null) return { text: reply ?? '', ...result };
    const appends = turn.kind.endsWith('signoff') || turn.kind === 'fix-up';
    await (appends
      ? fs.appendFile(path.join(cwd, turn.output), `\n${reply}`)
      : fs.writeFile(path.join(cwd, turn.output), reply));
    return { text: '', ...result };
  };
  return { id, launcher: { adapter: 'scripted', model, delivery: 'workspace', launch } };
}
