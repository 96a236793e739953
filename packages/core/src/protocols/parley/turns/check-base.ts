import { paragraphs } from '../../../documents/framing.js';
import { judgeBase } from '../base-checks.js';
import { FINAL } from '../paths.js';
import type { TurnContext } from './context.js';
import { directionsOf } from './mail.js';
import { showFailure } from './materials.js';

/**
 * Runs `setup` and the checks before the implementer is called, and resolves to the prompt's
 * section about any that fail. It runs nothing for a manual participant, whose prompt is only
 * shown.
 */
export async function checkBase(
  { idea, scope, delivery }: TurnContext,
  commit: string | undefined,
): Promise<string | undefined> {
  if (delivery === 'outside' || commit === undefined) return undefined;
  const { slug, branch, prompt, folder } = idea;
  const { checks, setup, body } = prompt;
  const { ports, signal } = scope;
  // Even with no commands to run, a codebase that has `rehearse` tries the commit hooks here.
  if (checks.length === 0 && !setup && !ports.codebase.rehearse) return undefined;
  const request = { branch, commit, checks, setup, signal, baseOf: slug };
  const results = await ports.codebase.runChecks(request);

  const directions = directionsOf(idea).map(({ text }) => text);
  const plan = paragraphs(body, folder.file(FINAL)?.text, ...directions);
  for (const message of judgeBase(results, plan, slug)) scope.emit({ event: 'warning', message });

  const failed = results.filter(({ passed }) => !passed);
  if (failed.length === 0) return undefined;
  return paragraphs(
    '# The checks that already fail',
    'These fail before any change of yours. Mending that may be the very task, and they must pass on ' +
      'your work in any case. If the cause lies outside the plan, say so under the deviations.',
    ...failed.map(showFailure),
  );
}
