import { scrubSecrets } from '../../../documents/secrets.js';
import { oneLine, plural } from '../../../documents/text.js';
import { DEFAULT_TIMEOUT_MS } from '../../../engine/turn-definition.js';
import { CLI_DEFAULT } from '../../../roster/model-family.js';
import { entryOf } from '../record.js';
import type { TurnContext } from './context.js';

const SPEED_ADVICE = {
  fast: 'fast (reason no longer than a sound answer needs)',
  deep: 'deep (take the time to weigh hard choices)',
  review: 'review (take the time to find defects)',
};

/** The agent's own settings and nobody else's. Its program, arguments and environment stay out. */
export function showLaunch(context: TurnContext, usualTimeoutMs = DEFAULT_TIMEOUT_MS): string {
  const { idea, agent, delivery, launch = {} } = context;
  const { model = CLI_DEFAULT, effort = CLI_DEFAULT, timeoutMs = usualTimeoutMs } = launch;
  const { speed = '' } = idea.folder.settings.find(({ id }) => id === agent) ?? {};
  const pace = `speed ${entryOf(SPEED_ADVICE, speed) ?? 'balanced'}`;
  if (delivery === 'outside') return `Your launch: handed in, ${pace}.`;
  const limit =
    timeoutMs % 60_000 === 0 ? plural(timeoutMs / 60_000, 'minute') : `${timeoutMs / 1000} s`;
  const settings = scrubSecrets(oneLine(`model ${model}, effort ${effort}`));
  return `Your launch: ${settings}, ${pace}, time limit ${limit}.`;
}
