import { applyEdits, defaultsOf, editOf, hasDeck, loadRoster } from '@plenum/adapters/internal';
import { membershipOf, newcomersOf, placesOf, planDeck } from '@plenum/adapters/internal';
import { planDeclined, presetNames } from '@plenum/adapters/internal';
import type { AgentSpec, DeckChoices, FileEdit, ProjectRoster } from '@plenum/adapters/internal';
import { DECK_DIR } from '@plenum/adapters/library';
import { messageOf } from '@plenum/core/text';
import type { ParleyFlags } from '../parley/flags.js';
import type { Context } from '../shell/context.js';
import type { RunFlags } from '../shell/run-flags.js';
import { printable } from '../views/printable.js';
import { specsFor } from './choose.js';
import { headcountOf, trackFor } from './participants.js';
import { defaultRecord } from './policies.js';
import { ask } from './prompts.js';

type Flags = ParleyFlags & RunFlags;

/** What the user said about the roster before an idea. None of it is written yet. */
export interface Confirmed {
  /** The roster with the user's answers applied. */
  roster: ProjectRoster;
  record: DeckChoices['record'];
  /** Who takes part, where the answers decide that. */
  ids?: readonly string[];
  /** For the deck that this run creates in the checkout. */
  choices?: DeckChoices;
  /** Saves the remaining answers. Call it only after the user's last chance to cancel. */
  save?: () => void;
}

/**
 * At a terminal, asks for a new deck's roster, or offers the agents that have become available.
 * `check` runs first, so that bad input is refused before the user answers any question.
 */
export async function confirmRoster(
  context: Context,
  flags: Flags,
  check: () => Promise<unknown>,
): Promise<Confirmed> {
  const roster = await loadRoster(context);
  const usual = { roster, record: flags.record ?? defaultRecord(context, roster) };
  if (!context.interactive || context.yes || flags.dryRun) return usual;

  const names = flags.participants ?? flags.agents;
  if (!hasDeck(context) && membershipOf(roster).source !== 'deck') {
    await specsFor(context, roster, names, headcountOf(flags));
    await check();
    return askFirstRoster(context, roster, flags);
  }
  if (names ?? presetNames(roster, trackFor(flags))) return usual;
  const newcomers = newcomersOf(roster).filter(({ id }) => !flags.observer?.includes(id));
  if (newcomers.length === 0) return usual;
  await check();
  return offerNewcomers(context, usual, newcomers);
}

async function askFirstRoster(
  context: Context,
  roster: ProjectRoster,
  flags: Flags,
): Promise<Confirmed> {
  const { interview } = await import('./interview.js');
  const agents = flags.participants ?? flags.agents;
  // A forge needs the deck pushed before an idea, so only `init` offers one.
  const transport = defaultsOf(roster).transport ?? 'local-dir';
  const { members, record } = await interview(context, roster, {
    transport,
    record: flags.record,
    agents,
  });
  // `--record` is for this idea alone, and does not become the deck's default.
  const choices = { members, record: flags.record ? undefined : record };
  const { edits, after } = await planDeck(roster, choices);
  const { deck, heldDeck } = placesOf(context);
  const planned = record === 'branch' ? edits.find(({ file }) => file === deck) : undefined;
  // The answers are held outside the checkout, but only if the deck has no `agents.toml`, which
  // would override them.
  const held = planned?.before === undefined ? planned?.after : undefined;

  const save = () => {
    saveAnswers(context, () => [
      ...(held === undefined ? [] : editOf(heldDeck, () => held)),
      ...planDeclined(context, agents ? [] : newcomersOf(after)),
    ]);
    if (!planned) return;
    const how = held ? 'are kept outside your checkout' : 'hold for this idea only';
    context.note(`Your answers ${how}. \`plenum init\` sets up ${DECK_DIR}/.`);
  };
  // Neither a preset nor the agents that were found may take the place of those just chosen.
  const ids = (members ?? []).map(({ id }) => id);
  return { roster: after, record, ids, choices, save };
}

async function offerNewcomers(
  context: Context,
  usual: Confirmed,
  newcomers: readonly AgentSpec[],
): Promise<Confirmed> {
  const { select } = await import('@clack/prompts');
  const joining: string[] = [];
  const declined: AgentSpec[] = [];
  for (const spec of newcomers) {
    const joins = await ask(context, select<boolean>, {
      message: `${printable(spec.id)} is available, and not in the roster. Shall it take part?`,
      options: [
        { value: false, label: 'No, and do not ask again' },
        { value: true, label: 'Yes, in this idea' },
      ],
    });
    if (joins) joining.push(spec.id);
    else declined.push(spec);
  }
  const { source, members } = membershipOf(usual.roster);
  const save = () => {
    saveAnswers(context, () => planDeclined(context, declined));
    // Setting one member would replace a hand-written table.
    for (const id of source === 'deck' ? joining : []) {
      const command = `plenum roster set ${id} --adapter ${id} --yes --confirm-breaking`;
      context.note(`To make ${id} a member:\n  ${command}`);
    }
  };
  const active = members.flatMap(({ id, active }) => (active ? id : []));
  return { ...usual, ids: joining.length > 0 ? [...active, ...joining] : undefined, save };
}

/**
 * Saves the user's answers. If that fails it only says so, since they still apply to this command.
 */
export function saveAnswers(context: Context, plan: () => FileEdit[]): void {
  try {
    applyEdits(context, plan());
  } catch (error) {
    context.note(`Your answer could not be saved, so you will be asked again: ${messageOf(error)}`);
  }
}
