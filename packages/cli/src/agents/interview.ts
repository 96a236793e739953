import { autocomplete, intro, multiselect, outro, select, text } from '@clack/prompts';
import { CLI_DEFAULT, deckTransport, defaultsOf, isInstalled } from '@plenum/adapters/internal';
import { modelsOf, type AgentSpec, type DeckChoices } from '@plenum/adapters/internal';
import type { MemberChange, ProjectRoster, TransportName } from '@plenum/adapters/internal';
import type { Context } from '../shell/context.js';
import { printable } from '../views/printable.js';
import { candidatesFor, defaultEffort, effortsFor, memberOf } from './first-roster.js';
import { answered, terminalOf } from './prompts.js';

const TYPE_ONE = '\0';
const SHORT_LIST = 10;

/** Asks for the transport, the members, and each one's model and effort. Flags answer for the user. */
export async function interview(
  context: Context,
  roster: ProjectRoster,
  given: { transport?: TransportName; agents?: readonly string[] },
): Promise<DeckChoices> {
  const { offered, proposed } = candidatesFor(roster, given.agents);
  const terminal = terminalOf(context);
  intro('Set up the deck', terminal);
  const transport =
    given.transport ?? deckTransport(context) ?? (await askTransport(context, roster));
  const chosen =
    given.agents || offered.length === 0
      ? proposed
      : await askMembers(context, roster, offered, proposed);
  // The CLIs list their models while the user answers.
  const listings = chosen.map((spec) => ({ spec, models: modelsOf(spec, roster, context.signal) }));
  const members: MemberChange[] = [];
  for (const { spec, models } of listings) {
    const listed = await models;
    const model = await askModel(
      context,
      spec,
      listed.map(({ id }) => id),
    );
    const effort = await askEffort(context, spec, effortsFor(spec, listed, model));
    members.push(memberOf(roster, spec, { model, effort }));
  }
  outro(
    offered.length > 0
      ? 'Change any of this later with `plenum roster set`.'
      : 'No agent CLI is installed yet.',
    terminal,
  );
  return { transport, members: members.length > 0 ? members : undefined };
}

function askTransport(context: Context, roster: ProjectRoster): Promise<TransportName> {
  return answered(
    select<TransportName>({
      ...terminalOf(context),
      message: 'Where is the work published?',
      initialValue: defaultsOf(roster).transport ?? 'local-dir',
      options: [
        { value: 'local-dir', label: 'local-dir', hint: 'files and commits only' },
        { value: 'github-pr', label: 'github-pr', hint: 'also as GitHub pull requests' },
        { value: 'gitlab-mr', label: 'gitlab-mr', hint: 'also as GitLab merge requests' },
      ],
    }),
  );
}

async function askMembers(
  context: Context,
  roster: ProjectRoster,
  offered: readonly AgentSpec[],
  proposed: readonly AgentSpec[],
): Promise<AgentSpec[]> {
  const ids = await answered(
    multiselect({
      ...terminalOf(context),
      message: 'Who deliberates? Two to four, of different makers, work best.',
      required: false,
      initialValues: proposed.map(({ id }) => id),
      options: offered.map((spec) => ({
        value: spec.id,
        label: printable(spec.id === spec.adapter ? spec.id : `${spec.id} (${spec.adapter})`),
        hint: isInstalled(spec, roster) ? undefined : 'not installed',
      })),
    }),
  );
  return offered.filter(({ id }) => ids.includes(id));
}

/** Offers only models that are configured or that the CLI lists. */
async function askModel(context: Context, spec: AgentSpec, listed: readonly string[]) {
  const { model } = spec.values;
  if (spec.launch === 'manual' || spec.sources.model?.layer === 'flag') return model;
  const terminal = { ...terminalOf(context), message: `Model of ${spec.id}` };
  const names = [
    ...(model ? [model] : []),
    ...(spec.launch === 'api' ? [] : [CLI_DEFAULT]),
    ...listed,
  ];
  const options = [
    ...[...new Set(names)].map((value) => ({ value, label: printable(value) })),
    { value: TYPE_ONE, label: 'another: type its exact id' },
  ];
  const picked = await answered(
    options.length > SHORT_LIST
      ? autocomplete({ ...terminal, options, maxItems: SHORT_LIST })
      : select({ ...terminal, options }),
  );
  if (picked !== TYPE_ONE) return picked === CLI_DEFAULT ? undefined : picked;
  const validate = (value = '') => (value.trim() ? undefined : "Type the model's id.");
  return (await answered(text({ ...terminal, validate }))).trim();
}

async function askEffort(context: Context, spec: AgentSpec, efforts: readonly string[]) {
  const proposed = defaultEffort(spec, efforts);
  if (efforts.length === 0 || spec.sources.effort?.layer === 'flag') return proposed;
  const values = new Set([...efforts.toReversed(), proposed ?? CLI_DEFAULT, CLI_DEFAULT]);
  const picked = await answered(
    select({
      ...terminalOf(context),
      message: `Effort of ${spec.id}`,
      initialValue: proposed ?? CLI_DEFAULT,
      options: [...values].map((value) => ({ value, label: printable(value) })),
    }),
  );
  return picked === CLI_DEFAULT ? undefined : picked;
}
