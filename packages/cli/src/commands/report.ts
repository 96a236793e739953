import path from 'node:path';
import { nodeHost } from '@plenum/adapters';
import { need, UsageError } from '@plenum/adapters/library';
import { scrubSecrets, secretsIn } from '@plenum/core/text';
import type { Command } from 'commander';
import { reportPage } from '../report/page.js';
import { FOOTER, reportMarkdown } from '../report/pull-request.js';
import { pickRun } from '../runs/pick-run.js';
import { show, shownPath, type Context } from '../shell/context.js';
import type { FlagsOf } from '../shell/flag-types.js';
import { withFlags } from '../shell/run-flags.js';
import { printable } from '../views/printable.js';

// prettier-ignore
const FLAGS = [
  ['--format <format>', 'a page to share, or text to paste into a pull request (default: html)',
    { choices: ['html', 'markdown'] }],
  ['--output <file>', "an .html or .md file, or - for stdout (default: html in the run's directory, markdown on stdout)"],
] as const;

const EXTENSIONS = { html: /\.html?$/i, markdown: /\.(?:md|markdown)$/i };

export function register(command: Command, context: Context): void {
  withFlags(command, FLAGS)
    .argument('[run]', 'a slug, a run id or a run directory (default: the latest run)')
    .action((name: string | undefined, flags: FlagsOf<typeof FLAGS>) =>
      report(context, name, flags),
    );
}

async function report(context: Context, name: string | undefined, flags: FlagsOf<typeof FLAGS>) {
  const { format = 'html', output = format === 'markdown' ? '-' : undefined } = flags;
  // Require the extension, so that a typo cannot overwrite a source file.
  if (output !== undefined && output !== '-' && !EXTENSIONS[format].test(output)) {
    const [extension, other] =
      format === 'html' ? ['.html', ', or add --format markdown'] : ['.md', ''];
    throw new UsageError('INVALID_OPTION', `The output "${output}" is not an ${extension} file.`, {
      next: `Name a file that ends in ${extension}, or - for stdout${other}.`,
    });
  }
  const run = await pickRun(context, name);
  const about = { schemaVersion: 1, run: run.reference };
  const text =
    format === 'html'
      ? reportPage(await run.report(), context.root)
      : scrubSecrets(reportMarkdown(await run.report(), context.root), secretsIn(context.env));
  if (output === '-') {
    if (format === 'html') context.print(text);
    else show(context, { ...about, markdown: text }, text.trimEnd());
    return;
  }

  const usual = run.runDir ? path.join(run.runDir, 'report.html') : `${run.reference}.html`;
  const file = path.resolve(context.cwd, output ?? usual);
  const files = need(nodeHost, 'files', 'A report');
  files.checkOutput(file, [], run.runDir);
  const existing = format === 'markdown' ? await files.read(file) : undefined;
  if (existing?.trim() && !existing.trimEnd().endsWith(FOOTER)) {
    throw new UsageError(
      'INVALID_OPTION',
      `${shownPath(context, file)} is not an earlier report.`,
      {
        next: 'Name another file, or delete that one first.',
      },
    );
  }
  // In a fresh clone the run has no directory yet, and git must not see the new one.
  if (!output && run.runDir) nodeHost.directories?.at(run.runDir, {}).create?.();
  await files.write(file, printable(text));
  show(context, { ...about, path: file }, shownPath(context, file));
}
