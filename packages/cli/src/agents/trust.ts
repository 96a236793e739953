import { rememberTrust, untrusted, type ProjectCommand } from '@plenum/adapters/internal';
import { PlenumError, UsageError } from '@plenum/adapters/library';
import { messageOf } from '@plenum/core/text';
import type { Context } from '../shell/context.js';
import { confirmed } from './prompts.js';

/**
 * Resolves once the user has accepted each of the commands, now or earlier. Those from the
 * repository's own files are shown before their first run, and again when they change.
 */
export async function trustCommands(
  context: Context,
  commands: readonly ProjectCommand[],
): Promise<void> {
  const unseen = untrusted(context, commands);
  const listing = unseen.map(({ source, command }) => `  ${visible(source)}: ${visible(command)}`);
  const shown = `This project's own files ask Plenum to run, with your permissions:\n${listing.join('\n')}`;
  if (unseen.length > 0) {
    if (!context.yes && !context.interactive) {
      throw new UsageError('UNTRUSTED_COMMANDS', shown, {
        next: 'Nothing was run. Read them, then trust them with --yes or confirm them at a terminal.',
      });
    }
    context.note(context.yes ? `${shown}\nTrusted, because of --yes.` : shown);
    if (!context.yes && !(await confirmed(context, 'Trust these commands?'))) {
      throw new UsageError('UNTRUSTED_COMMANDS', "The project's commands were not trusted.", {
        next: 'Nothing was run. Change them, or name other agents.',
      });
    }
  }
  try {
    rememberTrust(context, [...unseen, ...commands.filter(({ typed }) => typed)]);
  } catch (error) {
    context.note(`Your trust could not be saved, so you will be asked again: ${messageOf(error)}`);
  }
}

/**
 * A trust check for a run under way. It never prompts: a command that was not `accepted` at the
 * start stops the run.
 */
export function trustOnly(context: Context, accepted: readonly ProjectCommand[]) {
  const known = accepted.map((each) => ({ ...each, typed: true }));
  return async (commands: readonly ProjectCommand[]): Promise<void> => {
    const [unseen] = untrusted(context, [...known, ...commands]);
    if (!unseen) return;
    if (context.yes) return trustCommands(context, commands);
    const message = `${visible(unseen.source)} has changed, and now asks to run: ${visible(unseen.command)}`;
    throw new PlenumError('UNTRUSTED_COMMANDS', message, {
      next: 'It was not run. Run `plenum resume` at a terminal to read and confirm it.',
    });
  };
}

/** Escapes control characters, so that a command cannot hide part of itself from the reader. */
function visible(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character === '\n' ? '\\n' : `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`,
  );
}
