import { isApiProvider, API_PROVIDERS } from '../launchers/model-api/providers.js';
import { familyOf } from './choose-agents.js';
import type { FoundSpec } from './find-agents.js';
import { modelsOf } from './inventory.js';
import type { ProjectRoster } from './load-roster.js';
import { opencodeChoices } from './own-settings.js';

/** What opencode runs when it has no provider but its own, and nobody has picked a model. */
const OPENCODE_FREE = 'opencode/big-pickle';

/** Something that the user is told before the agents are called. */
export interface Disclosure {
  text: string;
  /** Plenum chose this for the user, so a user at a terminal is asked first. */
  asks?: boolean;
}

/** Who will be paid and who will get the code, where the user has not said so themselves. */
export async function disclosuresOf(
  specs: readonly FoundSpec[],
  roster: ProjectRoster,
  signal?: AbortSignal,
): Promise<Disclosure[]> {
  const opencode = specs.find(
    ({ adapter, launch, values }) =>
      adapter === 'opencode' && (launch === 'preset' || launch === 'acp') && !values.model,
  );
  return [...meteredUse(specs), ...(opencode ? [await opencodeUse(opencode, roster, signal)] : [])];
}

/** Warns if the agents that Plenum found all belong to one model family. */
export function familyWarnings(specs: readonly FoundSpec[]): string[] {
  const [family, another] = new Set(specs.map((spec) => familyOf(spec) ?? spec.adapter));
  if (specs.length < 2 || another !== undefined || !specs.some(({ found }) => found)) return [];
  const names = specs.map(({ id, values }) => `${id} (${values.model ?? 'its default model'})`);
  return [
    `${names.join(' and ')} are of one model family (${family ?? ''}), so they may share its mistakes. Another maker's CLI or API key would give a second view.`,
  ];
}

function meteredUse(specs: readonly FoundSpec[]): Disclosure[] {
  const offered = specs.filter(({ found }) => found === 'offered');
  return [...new Set(offered.map(({ adapter }) => adapter))].flatMap((adapter) => {
    const own = offered.filter((spec) => spec.adapter === adapter).map(({ values }) => values);
    const usual = isApiProvider(adapter) ? API_PROVIDERS[adapter].keyVariable : undefined;
    const key = own[0]?.apiKeyEnv ?? usual;
    if (!key) return [];
    const models = [...new Set(own.map(({ model = '' }) => `${adapter}:${model}`))].join(' and ');
    const text = `Calls to ${models} are metered: each is billed to ${key} by the token. --max-cost caps a run, and --agents names others.`;
    return { text, asks: true };
  });
}

/** opencode works without any login, on a free model of its makers' service. */
async function opencodeUse(
  spec: FoundSpec,
  roster: ProjectRoster,
  signal?: AbortSignal,
): Promise<Disclosure> {
  const { model, recent } = await opencodeChoices(roster);
  const listed = model ? [] : (await modelsOf(spec, roster, signal)).map(({ id }) => id);
  const providerOf = (id: string) => id.replace(/\/.*/s, '');
  const picked = model ?? recent.find((id) => listed.includes(id));
  if (picked) {
    return {
      text: `opencode will send your prompts and code to ${picked}, of the provider ${providerOf(picked)}, as its own settings say.`,
    };
  }
  const providers = [...new Set(listed.map(providerOf))];
  const where =
    providers.join() === 'opencode'
      ? `${listed.includes(OPENCODE_FREE) ? `${OPENCODE_FREE} or another of its own models` : listed.slice(0, 3).join(' or ')}, hosted by OpenCode Zen (opencode.ai), which needs no login and may train on what its free models get`
      : `a model that it picks itself, from ${providers.join(', ') || 'any provider, its free hosted one included'}`;
  return {
    text: `opencode has no model set, so it will send your prompts and code to ${where}. To choose, run \`opencode auth login\` and name opencode:PROVIDER/MODEL.`,
    asks: spec.found !== undefined,
  };
}
