import { adapterOfMember, adapterSource, CLI_DEFAULT } from '@plenum/adapters/internal';
import { launchArguments, launchWarnings, membershipOf } from '@plenum/adapters/internal';
import { ownSettingsOf, resolveAgent, unknownAgent } from '@plenum/adapters/internal';
import type { AgentSpec, ProjectRoster, Source } from '@plenum/adapters/internal';
import { scrubSecrets } from '@plenum/core/text';
import { show, shownPath, type Context } from '../../shell/context.js';

/** Each of an agent's settings with the layer that set it, and the arguments that result. */
export async function explain(context: Context, roster: ProjectRoster, id: string): Promise<void> {
  const adapter = adapterOfMember(roster, id);
  if (adapter === undefined) throw unknownAgent(roster, id);
  const spec = resolveAgent(roster, { id, adapter });
  const { source: membership, members } = membershipOf(roster);
  const fields = [fieldOf('adapter', adapter, adapterSource(roster, id)), ...fieldsOf(spec)];
  const args = launchArguments(spec).map((arg) => scrubSecrets(arg));
  const own = await ownSettingsOf(spec, roster);
  const notes = launchWarnings(spec);
  if (own && (own.model ?? own.effort)) {
    notes.push(
      `${adapter} also reads ${own.files.join(' and ')}. That can change before a launch, and cannot be confirmed after one.`,
    );
  }
  const memberOf = members.some((member) => member.id === id) ? membership : null;
  const rows = fields.map(({ field, value, layer, file }) => [
    field,
    file ? `${layer} (${shownPath(context, file)})` : layer,
    value,
  ]);
  show(
    context,
    { schema_version: 1, agent: id, membership: memberOf, fields, args, notes },
    `${id}: ${memberOf ? `a member of the ${memberOf} roster` : 'in no roster'}`,
    [['FIELD', 'SET BY', 'VALUE'], ...rows],
    args.length > 0 && `Arguments of a writing turn: ${JSON.stringify(args)}`,
    ...notes,
  );
}

function fieldsOf({ values, sources }: AgentSpec) {
  const { headless, env, model = CLI_DEFAULT, effort = CLI_DEFAULT } = values;
  // The values of `env` may be keys.
  const shown = {
    ...values,
    model,
    effort,
    headless: headless?.args,
    env: env && Object.keys(env),
  };
  return (Object.keys(shown) as (keyof typeof shown)[]).flatMap((key) => {
    const name = key === 'headless' ? 'headlessArgs' : key;
    const field = name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    return shown[key] === undefined ? [] : fieldOf(field, shown[key], sources[key]);
  });
}

function fieldOf(field: string, value: unknown, { layer, file }: Source = { layer: 'built-in' }) {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return { field, value: scrubSecrets(text), layer, file };
}
