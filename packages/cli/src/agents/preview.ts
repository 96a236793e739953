import { applyEdits, linesMissing, type FileEdit } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import { scrubSecrets } from '@plenum/core/text';
import type { Command } from 'commander';
import { show, shownPath, type Context } from '../shell/context.js';

export interface PreviewFlags {
  dryRun?: boolean;
  confirmBreaking?: boolean;
}

export interface Proposal {
  edits: readonly FileEdit[];
  /** The changes of membership. They need --confirm-breaking. */
  breaking?: readonly string[];
  notes?: readonly string[];
  /** Runs just before the files are written. */
  prepare?: () => void;
}

export function withPreview(command: Command): Command {
  return command.option('--dry-run', 'only show the change, even with --yes');
}

export function withBreaking(command: Command): Command {
  return command.option('--confirm-breaking', 'allow a change to who is a member');
}

/** Shows every line that would come or go, and writes the files only with --yes. */
export function propose(context: Context, flags: PreviewFlags, proposal: Proposal): void {
  const { edits, breaking = [], notes = [] } = proposal;
  const applied = context.yes && !flags.dryRun && edits.length > 0;
  const files = edits.map(({ file, before = '', after }) => ({
    file: shownPath(context, file),
    removed: linesMissing(before, after).map((line) => scrubSecrets(line)),
    added: linesMissing(after, before).map((line) => scrubSecrets(line)),
  }));
  const tell = context.json ? () => undefined : context.print;
  for (const { file, removed, added } of files) {
    const lines = [...removed.map((line) => `- ${line}`), ...added.map((line) => `+ ${line}`)];
    tell([file, ...lines].join('\n  '));
  }
  for (const note of [...breaking.map((change) => `Membership: ${change}.`), ...notes]) tell(note);

  if (applied) {
    requireConfirmation(breaking, flags);
    proposal.prepare?.();
    applyEdits(context, edits);
  }
  const needed = breaking.length > 0 ? '--yes --confirm-breaking' : '--yes';
  const outcome = applied
    ? `Wrote ${files.map(({ file }) => file).join(', ')}.`
    : `This is a preview: nothing was written. Apply it with ${needed}.`;
  const json = { schema_version: 1, applied, files, breaking, notes };
  show(context, json, edits.length === 0 ? 'Nothing to do.' : outcome);
}

export function requireConfirmation(breaking: readonly string[], flags: PreviewFlags): void {
  if (breaking.length === 0 || flags.confirmBreaking) return;
  throw new UsageError(
    'CONFIRM_BREAKING',
    `This changes who deliberates: ${breaking.join('; ')}.`,
    { next: 'Nothing was written. Add --confirm-breaking if you mean it.' },
  );
}
