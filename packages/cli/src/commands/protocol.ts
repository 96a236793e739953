import { EventEmitter } from 'node:events';
import { editOf, installedReleases, pinnedRelease, placesOf } from '@plenum/adapters/internal';
import { planPin, publishRelease, readConfigText, readRelease } from '@plenum/adapters/internal';
import { releaseStore, renderProtocol, requireProtocol } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import { plural, sha256 } from '@plenum/core/text';
import type { Command } from 'commander';
import { propose, withPreview, type PreviewFlags } from '../agents/preview.js';
import { confirmed } from '../agents/prompts.js';
import { show, type Context } from '../shell/context.js';
import { readFileArgument } from '../shell/input.js';

export function register(command: Command, context: Context): void {
  command
    .command('status', { isDefault: true })
    .description('Show the installed releases, and the one that the deck pins')
    .action(() => status(context));
  withPreview(command.command('render'))
    .description('Write COOPERATION.md afresh from the pinned release, naming each line that goes')
    .option('--pin <version>', 'pin this release first')
    .action((flags: PreviewFlags & { pin?: string }) => render(context, flags));
  command
    .command('check')
    .description('Exit 1 if COOPERATION.md is not what the pinned release gives')
    .action(() => check(context));
  command
    .command('publish')
    .description('Install a new release on this machine, for good. Needs a terminal')
    .argument('<version>', 'its name, such as 2.1.0')
    .requiredOption('--from <file>', 'its text')
    .action((version: string, { from }: { from: string }) => publish(context, version, from));
  // The original Parley tool has `publish --version V`. That must publish V, not print our version.
  if (command.parent instanceof EventEmitter) command.parent.removeAllListeners('option:version');
}

function status(context: Context): void {
  const file = placesOf(context).protocol;
  const text = readConfigText(file);
  const [installed, pinned] = [installedReleases(context), pinnedRelease(context)];
  const [store, hash] = [releaseStore(context), text === undefined ? undefined : sha256(text)];
  const deck = { deck_protocol: file, deck_protocol_read: text !== undefined, deck_sha256: hash };
  const absent = pinned !== undefined && !installed.includes(pinned) ? ' (not installed)' : '';
  show(context, { store, installed, pinned: pinned ?? null, ...deck }, [
    ['Store', store],
    ['Installed', installed.join(', ')],
    ['Pinned', (pinned ?? 'none') + absent],
    ['Deck', hash ? `${file} (${hash.slice(0, 12)})` : 'none'],
  ]);
}

function render(context: Context, flags: PreviewFlags & { pin?: string }): void {
  const release = readRelease(context, flags.pin ?? pinnedRelease(context));
  const edits = editOf(
    placesOf(context).protocol,
    (text) => renderProtocol(release, requireProtocol(text)).text,
  );
  const { dropped } = renderProtocol(release, edits[0]?.before ?? release);
  const lost = `The release does not carry ${plural(dropped.length, 'line')} of this deck, marked "-" above.`;
  propose(context, flags, {
    edits: [...(flags.pin ? planPin(context, flags.pin) : []), ...edits],
    notes: dropped.length > 0 ? [lost] : [],
  });
}

function check(context: Context): void {
  const current = requireProtocol(readConfigText(placesOf(context).protocol));
  const version = pinnedRelease(context);
  const release = readRelease(context, version);
  const { text, dropped } = renderProtocol(release, current);
  const status = text === current ? 'in-sync' : 'hand-edited-or-stale';
  const hashes = { core_sha256: sha256(release), deck_sha256: sha256(current) };
  const json = { status, core_version: version, ...hashes, removed: dropped };
  if (text === current) {
    show(context, json, `COOPERATION.md matches release ${version ?? ''}.`);
    return;
  }
  context.exitCode = 1;
  show(
    context,
    json,
    `COOPERATION.md is edited by hand or stale: it differs from release ${version ?? ''}.`,
    ...dropped.map((line) => `  only in the deck: ${line}`),
    '`plenum protocol render` shows what would replace it.',
  );
}

async function publish(context: Context, version: string, from: string): Promise<void> {
  if (!context.interactive) {
    throw new UsageError('TERMINAL_REQUIRED', 'Only the user publishes a release, at a terminal.', {
      next: 'An agent may propose the text. Run this command yourself, without --json.',
    });
  }
  const text = await readFileArgument(context, from, 'protocol');
  const question = `Publish ${from} as release ${version}? It can never be changed.`;
  if (!context.yes && !(await confirmed(context, question))) {
    context.print('Nothing was published.');
    return;
  }
  context.print(`Published ${publishRelease(context, version, text)}.`);
  context.print(`A deck adopts it with \`plenum protocol render --pin ${version}\`.`);
}
