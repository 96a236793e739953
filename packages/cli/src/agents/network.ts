import { forgetTrust, untrusted } from '@plenum/adapters/internal';
import type { Context } from '../shell/context.js';
import { trustCommands } from './trust.js';

/**
 * Whether an idea's agents may use the network: as the flag says, or else as it last said. The
 * choice is stored with the user's trusted commands, not in the deck, which any committer can
 * change.
 */
export async function networkChoice(context: Context, slug: string, flag?: boolean) {
  const consent = {
    source: 'the command line',
    command: `(the network, for the agents of ${slug})`,
  };
  const wasOpen = untrusted(context, [consent]).length === 0;
  if (flag === true) await trustCommands(context, [{ ...consent, typed: true }]);
  if (flag === false && wasOpen) forgetTrust(context, consent);
  if (flag === undefined && wasOpen)
    context.note('The network is still open to the agents. --no-allow-network closes it.');
  return flag ?? wasOpen;
}
