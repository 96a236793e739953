import { suggestSetup } from '@plenum/adapters/internal';
import type { IdeaRequest } from '@plenum/adapters/library';
import { confirmed } from './prompts.js';
import type { Context } from '../shell/context.js';

/** Copies of the project have no ignored files, so checks there need dependencies installed. */
export async function chooseSetup(
  context: Context,
  { checks, until }: Pick<IdeaRequest, 'checks' | 'until'>,
  given: string | boolean | undefined,
): Promise<string | undefined> {
  if (given !== undefined) return typeof given === 'string' ? given : undefined;
  const suggestion = until === 'final' ? undefined : suggestSetup(context.root);
  if (suggestion === undefined) return undefined;

  const why = "The implementer's and reviewers' copies have no installed dependencies.";
  if (context.interactive && !context.yes) {
    return (await confirmed(context, `${why} Run \`${suggestion}\` in them?`))
      ? suggestion
      : undefined;
  }
  if (context.yes && checks?.length) {
    context.note(`${why} \`${suggestion}\` will run in them; --setup or --no-setup changes that.`);
    return suggestion;
  }
  context.note(`${why} Your lockfile suggests --setup "${suggestion}".`);
  return undefined;
}
