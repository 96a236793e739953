import path from 'node:path';
import { nodeHost } from '@plenum/adapters';
import { need, UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { reportPage } from '../report/page.js';
import { pickRun } from '../runs/pick-run.js';
import { show, shownPath, type Context } from '../shell/context.js';

export function register(command: Command, context: Context): void {
  command
    .argument('[run]', 'a slug, a run id or a run directory (default: the latest run)')
    .option('--output <file>', "an .html file, or - for stdout (default: in the run's directory)")
    .action(async (name: string | undefined, { output }: { output?: string }) => {
      // The name alone keeps a slip from replacing an artifact or a source file.
      if (output !== undefined && !/^-$|\.html?$/i.test(output)) {
        throw new UsageError('INVALID_OPTION', `The output "${output}" is not an .html file.`, {
          next: 'Name a file that ends in .html, or - for stdout.',
        });
      }
      const run = await pickRun(context, name);
      const page = reportPage(await run.report(), context.root);
      if (output === '-') {
        context.print(page);
        return;
      }

      const usual = run.runDir ? path.join(run.runDir, 'report.html') : `${run.reference}.html`;
      const file = path.resolve(context.cwd, output ?? usual);
      const files = need(nodeHost, 'files', 'A report');
      files.checkOutput(file, [], run.runDir);
      // In a fresh clone the run has no directory yet, and git must not see the new one.
      if (!output && run.runDir) nodeHost.directories?.at(run.runDir, {}).create?.();
      await files.write(file, page);
      show(context, { schemaVersion: 1, run: run.reference, path: file }, shownPath(context, file));
    });
}
