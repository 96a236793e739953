import { emit, warn } from '../../../engine/events.js';
import { answerQuestion, openQuestions } from '../../../engine/outside.js';
import type { Pause } from '../../../engine/pause.js';
import { RunState } from '../../../engine/run-state.js';
import type { Run } from '../../../engine/run.js';
import type { QuestionTask } from '../../../engine/task.js';
import type { IdeaPorts } from '../host.js';
import { MERGE } from '../machine/questions.js';
import type { Transport } from '../ports.js';
import { refuse } from '../refuse.js';
import { mirrorIdea, objectionToMerge, type MirrorScope } from './mirror.js';

// What is done on a forge before and after the machine runs.

export function refuseForgeOptions(
  transport: Transport,
  given: { base?: string; merge?: boolean },
): void {
  const flag = given.merge ? '--merge' : given.base === undefined ? undefined : '--base';
  if (flag === undefined || transport.forge) return;
  refuse(
    'INVALID_OPTION',
    `${flag} is for pull requests, and this deck's transport is ${transport.name}.`,
    'Leave it out: the idea starts from your branch, and its own is left for you to merge.',
  );
}

/**
 * Updates the forge with whatever an earlier command left unsent. With `merge`, approves a waiting
 * merge.
 */
export async function catchUpForge(run: Run<IdeaPorts>, merge = false): Promise<void> {
  const mirrored = await mirrorIdea(scopeOf(run));
  run.ports.mirroring = mirrored?.remaining ? 'by hand' : 'by Plenum';
  if (!merge) return;
  const state = await RunState.restore(run);
  const gate = openQuestions(state).find(isMergeGate);
  if (gate) await answerQuestion(state, gate, { choice: 'approve', by: '--merge' });
}

/**
 * Whether the run should end instead of pausing: only the merge is left, and Plenum has no token
 * for it.
 */
export async function isLeftToPerson(
  pause: Pause,
  { ports }: { ports: IdeaPorts },
): Promise<boolean> {
  const waitsForMerge = pause.reason === 'refused' || pause.questions.some(isMergeGate);
  return (
    ports.mirroring === 'by hand' && waitsForMerge && (await objectionToMerge(ports)) === undefined
  );
}

/** Mirrors for the last time. Resolves to what a person must still do on the forge. */
export async function lastMirror(scope: MirrorScope<IdeaPorts>): Promise<string[]> {
  const mirrored = await mirrorIdea(scope, true);
  scope.ports.mirroring = undefined;
  return mirrored?.remaining ?? [];
}

/** Sends the run's last commits to the forge, unless it was interrupted. */
export async function leaveForge(run: Run<IdeaPorts>): Promise<void> {
  if (run.ports.mirroring === undefined || run.signal?.aborted) return;
  const remaining = await lastMirror(scopeOf(run));
  if (remaining.length === 0) return;
  const objection = await objectionToMerge(run.ports);
  warn(run, objection === undefined ? toDo(remaining) : `Merge nothing yet. ${objection}`);
}

export function toDo(actions: readonly string[]): string {
  return `Left for you to do on the forge:\n${actions.map((it, nth) => `${nth + 1}. ${it}`).join('\n')}`;
}

function scopeOf(run: Run<IdeaPorts>): MirrorScope<IdeaPorts> {
  return { ports: run.ports, signal: run.signal, emit: (event) => emit(run, event) };
}

function isMergeGate({ topic }: QuestionTask): boolean {
  return topic.startsWith(`${MERGE}-`);
}
