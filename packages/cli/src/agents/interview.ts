import { autocomplete, intro, multiselect, outro, select, text } from '@clack/prompts';
import { CLI_DEFAULT, deckTransport, defaultsOf, isInstalled } from '@plenum/adapters/internal';
import {
  FORGES,
  gitRoot,
  modelsOf,
  type AgentSpec,
  type DeckChoices,
} from '@plenum/adapters/internal';
import { membershipOf, usualSpecs } from '@plenum/adapters/internal';
import type { MemberChange, ProjectRoster, TransportName } from '@plenum/adapters/internal';
import type { Context } from '../shell/context.js';
import { printable } from '../views/printable.js';
import { candidatesFor, defaultEffort, effortsFor, memberOf } from './first-roster.js';
import type { Candidates } from './first-roster.js';
import { ask, terminalOf } from './prompts.js';

const TYPE_ONE = '\0';
const SHORT_LIST = 10;

/**
 * Asks for the transport, the members, and each one's model and effort, unless a flag gives them.
 */
export async function interview(
  context: Context,
  roster: ProjectRoster,
  given: Pick<DeckChoices, 'transport' | 'record'> & { agents?: readonly string[] },
): Promise<DeckChoices> {
  // With no roster yet, propose the agents that a run would pick by default.
  const isFirst = !given.agents && membershipOf(roster).source === 'none';
  const usual = isFirst
    ? await usualSpecs(roster, { least: 2, most: 4, signal: context.signal })
    : undefined;
  const candidates = candidatesFor(roster, given.agents, usual);
  const { offered, proposed } = candidates;
  const terminal = terminalOf(context);
  intro('Set up the deck', terminal);
  const transport =
    given.transport ?? deckTransport(context) ?? (await askTransport(context, roster));
  const hasBranches = transport === 'local-dir' && gitRoot(context.root) !== undefined;
  const record = given.record ?? (hasBranches ? await askRecord(context, roster) : undefined);
  const isSettled = given.agents !== undefined || offered.length === 0;
  const chosen = isSettled ? proposed : await askMembers(context, roster, candidates);
  // The CLIs list their models while the user answers.
  const listings = chosen.map((spec) => ({ spec, models: modelsOf(spec, roster, context.signal) }));
  const members: MemberChange[] = [];
  for (const { spec, models } of listings) {
    const listed = await models;
    const model = await askModel(context, spec, listed);
    const effort = await askEffort(context, spec, effortsFor(spec, listed, model));
    members.push(memberOf(roster, spec, { model, effort }));
  }
  const later = 'Change any of this later with `plenum roster set`.';
  outro(offered.length > 0 ? later : 'No agent was found yet.', terminal);
  return { transport, record, members: members.length > 0 ? members : undefined };
}

function askTransport(context: Context, roster: ProjectRoster): Promise<TransportName> {
  return ask(context, select<TransportName>, {
    message: 'Where is the work published?',
    initialValue: defaultsOf(roster).transport ?? 'local-dir',
    options: [
      { value: 'local-dir', label: 'local-dir', hint: 'files and commits only' },
      ...Object.values(FORGES).map(({ transport, name, noun }) => ({
        value: transport,
        label: transport,
        hint: `also as ${name} ${noun}s`,
      })),
    ],
  });
}

function askRecord(context: Context, roster: ProjectRoster) {
  return ask(context, select<NonNullable<DeckChoices['record']>>, {
    message: "Where do an idea's commits go? There is one for each step.",
    initialValue: defaultsOf(roster).record ?? (deckTransport(context) ? 'checkout' : 'branch'),
    options: [
      { value: 'branch', label: 'branch', hint: 'to idea/SLUG, until you run plenum merge' },
      { value: 'checkout', label: 'checkout', hint: 'to the branch that you are on' },
    ],
  });
}

async function askMembers(context: Context, roster: ProjectRoster, candidates: Candidates) {
  const { offered, proposed } = candidates;
  const ids = await ask(context, multiselect<string>, {
    message: 'Who deliberates? Two to four, of different makers, work best.',
    required: false,
    initialValues: proposed.map(({ id }) => id),
    options: offered.map((spec) => ({
      value: spec.id,
      label: printable(spec.id === spec.adapter ? spec.id : `${spec.id} (${spec.adapter})`),
      hint: isInstalled(spec, roster)
        ? spec.values.model && printable(spec.values.model)
        : 'not installed',
    })),
  });
  return offered.filter(({ id }) => ids.includes(id));
}

/** Offers only models that are configured or that the CLI lists. */
async function askModel(context: Context, spec: AgentSpec, listed: readonly { id: string }[]) {
  const { model } = spec.values;
  if (spec.launch === 'manual' || spec.sources.model?.layer === 'flag') return model;
  const message = `Model of ${spec.id}`;
  const names = [model, spec.launch !== 'api' && CLI_DEFAULT, ...listed.map(({ id }) => id)];
  const options = [...optionsOf(names), { value: TYPE_ONE, label: 'another: type its exact id' }];
  const picked = await (options.length > SHORT_LIST
    ? ask(context, autocomplete<string>, { message, options, maxItems: SHORT_LIST })
    : ask(context, select<string>, { message, options }));
  if (picked !== TYPE_ONE) return picked === CLI_DEFAULT ? undefined : picked;
  const validate = (value = '') => (value.trim() ? undefined : "Type the model's id.");
  return (await ask(context, text, { message, validate })).trim();
}

async function askEffort(context: Context, spec: AgentSpec, efforts: readonly string[]) {
  const proposed = defaultEffort(spec, efforts);
  if (efforts.length === 0 || spec.sources.effort?.layer === 'flag') return proposed;
  const picked = await ask(context, select<string>, {
    message: `Effort of ${spec.id}`,
    initialValue: proposed ?? CLI_DEFAULT,
    options: optionsOf([...efforts.toReversed(), proposed, CLI_DEFAULT]),
  });
  return picked === CLI_DEFAULT ? undefined : picked;
}

function optionsOf(names: readonly (string | false | undefined)[]) {
  return [...new Set(names)].flatMap((value) => (value ? { value, label: printable(value) } : []));
}
