import { existsSync } from 'node:fs';
import { answerQuestion, MERGE, mirrorIdea, objectionToMerge, RunState } from '@plenum/core';
import { systemClock, UsageError } from '@plenum/core';
import type { Idea, IdeaOutcome, ParleyPorts, ParleySnapshot, Pause } from '@plenum/core';
import type { QuestionTask, Run, RunEvent, Transport } from '@plenum/core';
import type { Conclusion } from '../conduct.js';
import { commandFor } from '../next-step.js';

export type IdeaRun = Run<ParleySnapshot, ParleyPorts>;

export function refuseForgeOptions(
  transport: Transport,
  given: { base?: string; merge?: boolean },
): void {
  const flag = given.merge ? '--merge' : given.base === undefined ? undefined : '--base';
  if (flag === undefined || transport.forge) return;
  throw new UsageError(
    'INVALID_OPTION',
    `${flag} is for pull requests, and this deck's transport is ${transport.name}.`,
    {
      next: 'Leave it out: the idea starts from your branch, and its own is left for you to merge.',
    },
  );
}

/** What one sitting does on a forge before and after the machine runs. Without one, nothing. */
export function forgeSitting() {
  let state: 'closed' | 'mirroring' | 'by hand' = 'closed';

  async function mirror(run: IdeaRun, last: boolean): Promise<string[] | undefined> {
    const emit = (event: RunEvent): void =>
      run.onEvent?.({ ...event, at: (run.clock ?? systemClock).now().toISOString() });
    const remaining = (await mirrorIdea({ ports: run.ports, emit }, last))?.remaining;
    state = last ? 'closed' : remaining ? 'by hand' : 'mirroring';
    return remaining;
  }

  return {
    /** Catches the forge up with what an earlier sitting could not tell it. */
    async open(run: IdeaRun, merge = false): Promise<void> {
      await mirror(run, false);
      if (!merge) return;
      const standing = await RunState.restore(run);
      const gate = standing.pending.filter((task) => task.type === 'question').find(isMergeGate);
      if (gate) await answerQuestion(standing, gate, { choice: 'approve', by: '--merge' });
    },

    /** With no token nobody here can merge, so an idea that waits only for that is done. */
    isLeftToPerson: async (run: IdeaRun, pause: Pause | undefined): Promise<boolean> =>
      state === 'by hand' &&
      (pause?.reason === 'refused' || pause?.questions.some(isMergeGate) === true) &&
      (await objectionToMerge(run.ports)) === undefined,

    async conclude(run: IdeaRun, { slug, record }: Idea, conclusion: Conclusion<IdeaOutcome>) {
      const remaining = (await mirror(run, true)) ?? [];
      if (record.merged === undefined) return conclusion;
      const { result, report = {} } = conclusion;
      const links = run.ports.transport.forge?.links(slug) ?? {};
      const summary = [
        report.summary,
        ...Object.entries(links).map(([stage, url]) => `- The ${stage}: ${url}`),
      ];
      // Until the user pulls, the idea's files are only on a branch.
      const { outputPath: file } = conclusion;
      const outputPath = file && existsSync(file) ? file : null;
      if (remaining.length > 0) summary.push(`\n${toDo(remaining)}`);
      const resume = commandFor('resume', slug);
      const unmerged =
        remaining.length > 0
          ? `Do that, then run ${resume} to have it noticed.`
          : `Its base branch does not have all of it yet. Run ${resume} to go on.`;
      const afterwards = record.merged ? 'It is merged. Run `git pull` to get it.' : unmerged;
      const next = result.status === 'complete' || remaining.length > 0 ? afterwards : report.next;
      const forge = { pull_requests: links, merged: record.merged, remaining_actions: remaining };
      return {
        result,
        outputPath,
        report: { ...report, ...forge, summary: summary.join('\n'), next },
      };
    },

    /** However the sitting ended, the forge hears of its last commits. */
    async close(run: IdeaRun): Promise<void> {
      if (state === 'closed' || run.signal?.aborted) return;
      const remaining = (await mirror(run, true)) ?? [];
      if (remaining.length === 0) return;
      const objection = await objectionToMerge(run.ports);
      const message = objection === undefined ? toDo(remaining) : `Merge nothing yet. ${objection}`;
      const at = (run.clock ?? systemClock).now().toISOString();
      run.onEvent?.({ event: 'warning', message, at });
    },
  };
}

function isMergeGate({ topic }: QuestionTask): boolean {
  return topic.startsWith(`${MERGE}-`);
}

function toDo(actions: readonly string[]): string {
  return `Left for you to do on the forge:\n${actions.map((it, nth) => `${nth + 1}. ${it}`).join('\n')}`;
}
