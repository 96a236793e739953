import fs from 'node:fs';
import { readTranscripts, type StoredTranscript } from '@plenum/adapters';
import { UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { followLogs } from '../runs/follow-logs.js';
import { pickRun } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import { wholeNumber } from '../shell/run-flags.js';
import { printable } from '../views/printable.js';

interface Flags {
  agent?: string;
  last?: number;
  follow?: boolean;
}

export function register(command: Command, context: Context): void {
  command
    .argument('[run]', 'a slug, a run id or a run directory (default: the latest run)')
    .option('--agent <id>', "only this agent's calls")
    .option('--last <n>', 'only the last n calls', wholeNumber(1))
    .option('-f, --follow', 'show what the agents do as they do it, until the run stops')
    .action(async (name: string | undefined, { agent, last = Infinity, follow }: Flags) => {
      const run = await pickRun(
        context,
        name,
        follow ? ({ runner }) => runner !== null : undefined,
      );
      const all = run.runDir === null ? [] : await readTranscripts(run.runDir);
      const calls = all.filter((call) => call.agent === (agent ?? call.agent)).slice(-last);
      if (follow && run.runDir !== null) {
        const known = new Set([
          ...(await run.needs()).agents.map(({ id }) => id),
          ...all.map((call) => call.agent),
        ]);
        if (agent !== undefined && !known.has(agent)) {
          throw new UsageError('UNKNOWN_AGENT', `This run has no agent "${agent}".`, {
            next: `Its agents are: ${[...known].join(', ')}.`,
          });
        }
        return followLogs(context, run, run.runDir, { agent, last });
      }
      if (calls.length === 0 && all.length > 0) {
        throw new UsageError('UNKNOWN_AGENT', `This run has no call to "${agent ?? ''}".`, {
          next: `It has called: ${[...new Set(all.map((call) => call.agent))].join(', ')}.`,
        });
      }
      if (context.json) {
        context.printJson({ schemaVersion: 1, run: run.reference, calls });
        return;
      }
      if (calls.length === 0)
        context.note(`No call of ${run.reference ?? 'this run'} is logged here.`);
      for (const call of calls) await showCall(context, call);
    });
}

async function showCall(context: Context, call: StoredTranscript): Promise<void> {
  const { agent, kind, round, attempt, files } = call;
  const { stdout, signal } = context;
  context.print(`===== ${agent}: ${kind}, round ${round}, attempt ${attempt} =====`);
  for (const [part, file] of Object.entries(files)) {
    context.print(`----- ${part} -----`);
    // A stream can be 64 MiB, so it passes through in pieces, at the pace of the reader.
    for await (const piece of fs.createReadStream(file, { encoding: 'utf8', signal })) {
      const failed = await new Promise((done) => stdout.write(printable(piece as string), done));
      if (failed) return;
    }
    context.print('');
  }
}
