import { repairArtifact } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { commitSettingsOf } from '../agents/policies.js';
import { refuseInsideTurn } from '../runs/pick-run.js';
import { show, type Context } from '../shell/context.js';
import { readFileArgument } from '../shell/input.js';

interface Flags {
  from: string;
  reason: string;
  verify: boolean;
}

export function register(command: Command, context: Context): void {
  command
    .argument('<slug>', 'the idea')
    .argument('<file>', "a participant's file in a round, such as round-01/codex-1.md")
    .requiredOption('--from <file>', 'your corrected copy, or - for stdin')
    .requiredOption('--reason <text>', 'why its author cannot mend it, for the record')
    .option('--no-verify', "skip the repository's commit hooks")
    .action(async (slug: string, file: string, { from, reason, verify }: Flags) => {
      refuseInsideTurn(context, 'repair a file');
      const { root: cwd, env, signal } = context;
      const text = await readFileArgument(context, from, 'corrected copy');
      const commits = { noVerify: !verify, ...(await commitSettingsOf(context)) };
      const done = await repairArtifact(slug, { cwd, env, signal, file, text, reason, ...commits });
      const next =
        done.problems.length > 0
          ? ['It does not count yet:', ...done.problems.map((it) => `- ${it}`)].join('\n')
          : `Next: plenum resume ${slug}`;
      const outcome = `Repaired ${done.file} for ${done.agent}, on record as your doing.`;
      show(context, { schemaVersion: 1, ...done }, outcome, next);
    });
}
