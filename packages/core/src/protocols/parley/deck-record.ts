import { scrubSecrets, secretsIn } from '../../documents/secrets.js';
import { timeOf } from '../../engine/clock.js';
import { hasCode } from '../../engine/errors.js';
import { warn } from '../../engine/events.js';
import { isCall } from '../../engine/fact.js';
import type { RunSettings } from '../../engine/journal.js';
import { RunState } from '../../engine/run-state.js';
import type { Run } from '../../engine/run.js';
import type { ExternalRecord } from '../../runtime/definition.js';
import { envOf, hostOf } from '../../runtime/host.js';
import type { RunOptions } from '../../runtime/options.js';
import type { RunChanges } from '../../runtime/run-handle.js';
import type { Milestone } from '../../runtime/stored-events.js';
import { amend, type Amendment } from './amend.js';
import { directionNote } from './artifacts/direction.js';
import { PLENUM } from './artifacts/notes.js';
import { readReceipts, recordedCalls, settingsIn } from './artifacts/receipts.js';
import {
  commandsOf,
  connect,
  decksOf,
  inRoot,
  placeOf,
  transportOf,
  type IdeaPorts,
} from './host.js';
import { ideaEntries } from './idea-entries.js';
import type { ParleySnapshot } from './machine/machine.js';
import { takeComments } from './mirror/comments.js';
import { catchUpForge, leaveForge, refuseForgeOptions } from './mirror/follow.js';
import type { DeckOptions, ParleyOptions } from './options.js';
import { DECK_DIR, INBOX, inDeck, PROMPT, RECEIPTS } from './paths.js';
import type { Publication } from './ports.js';
import { kickOff, type IdeaPlan } from './prepare.js';
import { startEdit } from './publishing/edit.js';
import { direct, rule, takeDirections } from './publishing/inbox.js';
import { publishHeld } from './publishing/publish.js';
import { loadIdea } from './reading/idea.js';
import { hasEnded } from './record.js';
import { refuse } from './refuse.js';
import { rehearseOnResume } from './rehearsal.js';
import { refuseUnrunnable } from './check-request.js';
import { settleInbox } from './settle-inbox.js';
import { ideaWarnings } from './status.js';
import { turnsLostBy } from './stranded.js';
import { verifyIdea } from './verify/verify.js';

type IdeaRun = Run<IdeaPorts>;

/** An idea's record is its deck: files and receipts in git. */
export const deckRecord: ExternalRecord<IdeaPlan, IdeaPorts> = {
  list: (options) => transportOf(options).listIdeas(),
  entries: ideaEntries,
  fetch: async (slug, options) =>
    transportOf(options)
      .forge?.fetch(slug)
      .catch((error: unknown) => {
        if (!hasCode(error, 'INVALID_SLUG')) throw error;
        return undefined;
      }),
  notFoundHint: (options) =>
    transportOf(options).forge
      ? ' To see an idea that another clone started, run `git fetch`.'
      : '',
  place: placeOf,
  connect,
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

  async needs(ports) {
    const { slug, prompt, folder } = await loadIdea(ports);
    return {
      // An idea that others opened has no settings on record, so the roster decides by id.
      agents: [...prompt.participants, ...prompt.observers].map((id) => {
        const frozen = folder.settings.find((it) => it.id === id);
        const { delivery, adapter = '', model, effort, speed } = frozen ?? {};
        return { id, adapter: delivery === 'outside' ? 'manual' : adapter, model, effort, speed };
      }),
      commands: commandsOf(slug, prompt),
      budget: settingsIn(folder.receipts).budget,
    };
  },

  isForeign: async (ports) => !(await loadIdea(ports)).folder.openedByPlenum,

  async open(run, { plan, changes, settings, options }) {
    const { slug, transport } = run.ports;
    const { merge } = options as ParleyOptions;
    const { dir } = placeOf(slug, options);
    refuseForgeOptions(transport, { merge });
    // An idea of this name was deleted. Its answers and approvals must not count for the new one.
    if (plan?.request && dir !== null && !options.journal) await decksOf(options).retire(dir);
    await transport.open(slug);
    if (plan?.request) await kickOff(run, plan.request, options as ParleyOptions, settings);
    await takeInChanges(run, changes && amendmentOf(run, { ...changes, merge }));
    run.ports.isRunning = changes !== undefined;
    await catchUpForge(run, merge);
    if (changes && !plan?.request) await takeComments(run, secretsIn(envOf(options)));
  },
  close: (run) => leaveForge(run).finally(() => run.ports.transport.close(run.ports.slug)),

  async read({ slug, transport }) {
    const { texts } = await transport.read(slug);
    const { receipts } = readReceipts(texts.get(inDeck(slug, RECEIPTS)) ?? '');
    const exists = receipts.length > 0 || texts.has(inDeck(slug, PROMPT));
    return { settings: exists ? settingsIn(receipts) : undefined, calls: recordedCalls(receipts) };
  },
  writeSettings,

  async milestones({ slug, transport }) {
    const { texts } = await transport.read(slug);
    const { receipts } = readReceipts(texts.get(inDeck(slug, RECEIPTS)) ?? '');
    return receipts.flatMap(({ at, ...receipt }): Milestone[] => {
      if (receipt.type === 'closed')
        return [{ event: 'run_completed', at, status: receipt.status }];
      if (receipt.type !== 'kickoff') return [];
      const protocol = receipt.settings?.protocol ?? 'parley';
      return [{ event: 'run_started', at, protocol, agents: receipt.participants }];
    });
  },

  async direct(run, text, write, options) {
    const { transport } = run.ports;
    try {
      await write(async () =>
        transport.publish(direct(await startEdit(run.ports, timeOf(run)), text)),
      );
    } catch (error) {
      // On a forge, the runner reads the idea's branch and not the user's checkout.
      if (!hasCode(error, 'RUN_LOCKED') || transport.name !== 'local-dir') throw error;
      // Another process holds the lock. A note in the inbox counts at once, and that process
      // records it.
      await leaveDirection(run, text, options);
    }
  },
  verify: verifyIdea,
};

/** Closes an idea unfinished, under its lock. Turns that were accepted and held back are published. */
export async function abandon(
  run: IdeaRun,
  options: DeckOptions & RunOptions & { reason?: string },
) {
  const state = await restore(run);
  const { slug, status } = state.snapshot.context.idea;
  if (status === 'complete' || status === 'abandoned') {
    refuse('IDEA_CLOSED', `${slug} is ${status} already.`, 'Nothing is left to do.');
  }
  await publishHeld(state.scope());
  const edit = await startEdit(run.ports, state.now());
  const text = options.reason && scrubSecrets(options.reason, secretsIn(envOf(options)));
  rule(edit, { topic: 'idea', choice: 'abandon', text });
  await run.ports.transport.publish(edit.publication("the user's ruling on the idea (abandon)"));
}

async function leaveDirection(run: IdeaRun, text: string, options: DeckOptions): Promise<void> {
  const { slug, transport } = run.ports;
  if ((await transport.read(slug)).branch === undefined) {
    const note = directionNote(slug, text, timeOf(run));
    await hostOf(options).files?.write(inRoot(options, DECK_DIR, INBOX, note.name), note.text);
    return;
  }
  // This inbox is on the idea's own branch, so the note is a commit.
  const note = directionNote(slug, scrubSecrets(text, secretsIn(envOf(options))), timeOf(run));
  const message = { slug, author: PLENUM, description: 'a note from the user' };
  await transport
    .publish({ ...message, stage: 'design', writes: { [`${INBOX}/${note.name}`]: note.text } })
    .finally(() => transport.close(slug));
}

function amendmentOf({ agents }: IdeaRun, { replace = {}, ...changes }: RunChanges): Amendment {
  const successors = Object.entries(replace).map(([id, agent]) => [id, agent.id] as const);
  return { ...changes, agents, replace: Object.fromEntries(successors) };
}

/**
 * Records the directions, amendments and answers given since the idea last ran. Only a run or a
 * resume passes an `amendment`.
 */
async function takeInChanges(run: IdeaRun, amendment: Amendment | undefined): Promise<void> {
  let state = await restore(run);
  let edit = await startEdit(run.ports, state.now());
  if (state.snapshot.status === 'done' && amendment?.until === undefined) return;

  const publish = async (publication: Publication | undefined): Promise<void> => {
    if (!publication) return;
    await run.ports.transport.publish(publication);
    state = await restore(run);
    edit = await startEdit(run.ports, state.now());
  };

  await publish(takeDirections(edit));
  if (amendment) {
    refuseUnrunnable(edit.idea);
    if (!state.facts.some(isCall) || amendment.until)
      await rehearseOnResume(run, edit.idea, amendment);
    const { idea } = state.snapshot.context;
    let change = amend(edit, idea, amendment);
    const stranded = change ? await turnsLostBy(change, state) : [];
    if (stranded.length > 0) {
      // Publish these turns before the amendment, so that a crash between the two cannot lose them.
      await publishHeld(state.scope(), stranded);
      change = amend(await startEdit(run.ports, state.now()), idea, amendment);
    }
    await publish(change);
    warn(run, ...ideaWarnings(edit.idea));
  }
  await publish(settleInbox(edit, state, amendment !== undefined));
}

/** Records a changed budget, unless the idea has ended: it then gets no further commit. */
async function writeSettings(run: IdeaRun, settings: RunSettings): Promise<void> {
  const edit = await startEdit(run.ports, timeOf(run));
  const { folder, record } = edit.idea;
  const isSame =
    JSON.stringify(settingsIn(folder.receipts).budget) === JSON.stringify(settings.budget);
  if (isSame || hasEnded(record)) return;
  edit.receipt({ type: 'budget', ...settings.budget });
  await run.ports.transport.publish(edit.publication('change the budget'));
}

const restore = (run: IdeaRun) => RunState.restore<ParleySnapshot, IdeaPorts>(run);
