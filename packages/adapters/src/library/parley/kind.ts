import { direct, frozenSettings, inProject, PROMPT, readIdea, rule, startEdit } from '@plenum/core';
import { publishHeld, RunState, systemClock, UsageError, verifyIdea } from '@plenum/core';
import { scrubSecrets, secretsIn } from '@plenum/core';
import type { Idea, ParleyPorts, ParleySnapshot, Publication } from '@plenum/core';
import { hasCode } from '../../stores/durable-files.js';
import { conduct } from '../conduct.js';
import type { RunKind, StoredRun } from '../run-kind.js';
import type { RunOptions } from '../run-options.js';
import { placeOf, portsOf, transportOf } from './deck.js';
import { leaveDirection } from './direction-note.js';
import type { DeckOptions } from './options.js';
import { planIdea, type IdeaPlanOptions } from './plan.js';

export const parleyKind: RunKind = {
  protocol: 'parley',
  changes: [
    'exclude',
    'participants',
    'replace',
    'models',
    'track',
    'checks',
    'setup',
    'noVerify',
    'until',
    'merge',
  ],

  async list(cwd, options) {
    const slugs = await transportOf({ ...options, cwd }).listIdeas();
    return slugs.map((slug) => placeOf(slug, { cwd, journal: options.journal }));
  },

  fetch: async (cwd, name, options) =>
    transportOf({ ...options, cwd })
      .forge?.fetch(name)
      .catch((error: unknown) => {
        if (!hasCode(error, 'INVALID_SLUG')) throw error;
        return undefined;
      }),

  plan(stored, { changes: { replace = {}, participants = [], noVerify, ...changes }, ...options }) {
    const successors = Object.fromEntries(
      Object.entries(replace).map(([id, agent]) => [id, agent.id]),
    );
    const amendment = { ...changes, replace: successors };
    const agents = options.agents.length > 0 ? options.agents : participants;
    return planIdea(slugOf(stored), { ...options, ...at(stored), agents, noVerify, amendment });
  },

  async needs(stored, options) {
    const { slug, prompt, folder } = await ideaOf(stored, options);
    const frozen = frozenSettings(folder.receipts);
    const source = inProject(slug, PROMPT);
    const commands = [prompt.setup, ...prompt.checks.map(({ command }) => command)];
    return {
      // An idea that others opened has no settings on record, so the roster decides by id.
      agents: [...prompt.participants, ...prompt.observers].map((id) => {
        const { delivery, adapter = '', model, effort } = frozen.find((it) => it.id === id) ?? {};
        return { id, adapter: delivery === 'outside' ? 'manual' : adapter, model, effort };
      }),
      commands: commands.flatMap((command) => (command === undefined ? [] : [{ source, command }])),
    };
  },

  isForeign: async (stored, options) => !(await ideaOf(stored, options)).folder.openedByPlenum,

  verify: (stored, options) => verifyIdea(portsOf(slugOf(stored), { ...options, ...at(stored) })),

  async direct(stored, text, options) {
    const [slug, deck] = [slugOf(stored), { ...options, ...at(stored) }];
    try {
      await publishNow(slug, deck, async (state) =>
        direct(await startEdit(state.run.ports, state.now()), text),
      );
    } catch (error) {
      // On a forge, the runner reads the idea's branch and not the user's checkout.
      if (!hasCode(error, 'RUN_LOCKED') || transportOf(deck).name !== 'local-dir') throw error;
      await leaveDirection(stored.root, slug, text, (options.clock ?? systemClock).now());
    }
  },
};

/** Closes an idea unfinished, on record. Turns that were accepted and held back are published. */
export function abandonIdea(
  slug: string,
  options: DeckOptions & RunOptions & { reason?: string },
): Promise<void> {
  return publishNow(slug, options, async (state) => {
    const { status } = state.snapshot.context.idea;
    if (status === 'complete' || status === 'abandoned') {
      throw new UsageError('IDEA_CLOSED', `${slug} is ${status} already.`, {
        next: 'Nothing is left to do.',
      });
    }
    await publishHeld(state.scope());
    const { env = process.env } = options;
    const reason = options.reason && scrubSecrets(options.reason, secretsIn(env));
    const edit = await startEdit(state.run.ports, state.now());
    rule(edit, { topic: 'idea', choice: 'abandon', text: reason });
    return edit.publication('plenum', "the user's ruling on the idea (abandon)");
  });
}

/** Writes the user's word to the deck under the idea's lock, and publishes what follows from it. */
async function publishNow(
  slug: string,
  options: DeckOptions & RunOptions,
  write: (state: RunState<ParleySnapshot, ParleyPorts>) => Promise<Publication>,
): Promise<void> {
  const ports: ParleyPorts = portsOf(slug, options);
  readIdea(slug, await ports.transport.read(slug));
  // On another branch this fails, where the run below would pause with nothing written.
  await ports.transport.baseOf?.(slug);
  const first: IdeaPlanOptions['first'] = async (run) =>
    ports.transport.publish(await write(await RunState.restore(run)));
  const plan = planIdea(slug, { ...options, ...ports, agents: [], first });
  await conduct(plan, { ...options, onEvent: undefined }, { only: ['publish'] });
}

async function ideaOf(stored: StoredRun, options: RunOptions): Promise<Idea> {
  const slug = slugOf(stored);
  return readIdea(slug, await transportOf({ ...options, ...at(stored) }).read(slug));
}

const slugOf = ({ place }: StoredRun): string => place.reference ?? '';
const at = ({ root, place }: StoredRun) => ({ cwd: root, journal: place.journal });
