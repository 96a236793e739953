import { agentsNamed, membershipOf, plural } from '@plenum/core';
import { resolveAgent, UsageError, type AgentSpec } from '@plenum/core';
import { API_PROVIDERS, isApiProvider } from '../launchers/model-api/providers.js';
import { findPreset, PRESETS } from '../launchers/presets/index.js';
import { isInstalled } from './build-agent.js';
import { availableSpecs, BEST_KNOWN, chooseSpecs, defaultSpecs } from './choose-agents.js';
import { familyOf, isLeftOut, mostDiverse, specOf, unclaimedAdapters } from './choose-agents.js';
import type { Choosing } from './choose-agents.js';
import { askEndpoint, lacksOllama } from './endpoints.js';
import { modelsOf } from './inventory.js';
import { launchWarnings } from './launch-summary.js';
import type { ProjectRoster } from './load-roster.js';
import { awaitsOptIn } from './program-settings.js';

export interface FoundSpec extends AgentSpec {
  /**
   * Set if Plenum found the agent by itself. `installed`: it runs as it is configured. `offered`:
   * Plenum picked its model.
   */
  found?: 'installed' | 'offered';
}

type Search = Choosing & { signal?: AbortSignal };

/**
 * The agents to use when the user names none. If there are too few, the error says how to get more.
 */
export async function findSpecs(roster: ProjectRoster, search: Search): Promise<FoundSpec[]> {
  const specs = await usualSpecs(roster, search);
  if (specs.length >= search.least) return specs;
  const had = specs.map(({ id }) => id).join(', ');
  const found = had ? `only ${had} was found` : 'none was found';
  const message = `This needs at least ${plural(search.least, 'agent')}, and ${found}.`;
  const next = await waysToGetAgents(roster, search.signal);
  throw new UsageError('TOO_FEW_AGENTS', message, { next });
}

/**
 * The roster's members, or else the installed CLIs. If those are too few, it adds model APIs of
 * other families, and as a last resort a second model of the only agent.
 */
export async function usualSpecs(roster: ProjectRoster, search: Search): Promise<FoundSpec[]> {
  const { source, members } = membershipOf(roster);
  const ids = defaultSpecs(roster, search).map(({ id }) => id);
  const isDeclared = source === 'deck' || source === 'table';
  const checking = isDeclared ? search : { ...search, least: 0 };
  const installed = chooseSpecs(roster, ids, checking).map((spec): FoundSpec =>
    isDeclared || members.some(({ id }) => id === spec.id) ? spec : { ...spec, found: 'installed' },
  );
  if (installed.length >= search.least) return installed;

  const offers = await apiOffers(roster, search, installed.length === 0);
  const families = new Set(installed.map(familyOf));
  const others = offers.filter((spec) => !families.has(familyOf(spec)));
  const most = Math.min(search.most, Math.max(search.least, 2));
  const mixed = mostDiverse([...installed, ...others], { ...search, most });
  const [only] = mixed;
  const isAlone = mixed.length === 1 && search.least > 1;
  const specs = only && isAlone ? await twoOf(only, roster, search) : mixed;
  return withIds(roster, specs, search);
}

/**
 * The agents that `preflight` checks: those named, or the active members, or all that a run could
 * use.
 */
export async function specsToCheck(
  roster: ProjectRoster,
  names: readonly string[],
  signal?: AbortSignal,
): Promise<FoundSpec[]> {
  if (names.length > 0) return chooseSpecs(roster, names, { least: 1, most: names.length });
  const members = membershipOf(roster).members.filter(({ active }) => active);
  if (members.length > 0) return members.map(({ id }) => specOf(roster, id));
  const installed = availableSpecs(roster);
  const isDeclared = membershipOf(roster).members.length > 0;
  const usual = isDeclared ? [] : await usualSpecs(roster, { least: 2, most: 4, signal });
  const isNew = ({ adapter }: AgentSpec) => !installed.some((spec) => spec.adapter === adapter);
  const specs = [...installed, ...usual.filter(isNew)];
  return specs.length > 0 ? specs : BEST_KNOWN.map((name) => specOf(roster, name));
}

/** What a user with too few agents can do on this machine. */
export async function waysToGetAgents(roster: ProjectRoster, signal?: AbortSignal) {
  const ollama = specOf(roster, 'ollama');
  const keys = Object.values(API_PROVIDERS).flatMap(({ keyVariable }) => keyVariable ?? []);
  const waiting = PRESETS.map(({ name }) => specOf(roster, name)).filter(
    (spec) => isInstalled(spec, roster) && awaitsOptIn(spec),
  );
  const local = lacksOllama(ollama, roster)
    ? 'Run Ollama, and set OLLAMA_HOST if `ollama` is not on PATH.'
    : (await askEndpoint(ollama, roster, signal)).problem;
  const ways = [
    ...waiting.flatMap((spec) => launchWarnings(spec).slice(0, 1)),
    `Install an agent CLI (${BEST_KNOWN.join(', ')}) and log in to it.`,
    `Set one of ${keys.join(', ')}.`,
    ...(local ? [local] : []),
    'Name the agents, as in --agents claude:opus,claude:sonnet. With --agents manual you take the turns.',
  ];
  return [
    'To get agents, do one of these:',
    ...ways.map((way) => `  - ${way}`),
    '`plenum agents list` shows what is installed. `plenum demo` needs no agent.',
  ].join('\n');
}

/** Up to two models of each API whose key is set, and of a running Ollama. */
async function apiOffers(roster: ProjectRoster, search: Search, withLocal: boolean) {
  const offers: FoundSpec[] = [];
  for (const adapter of unclaimedAdapters(roster)) {
    const spec = specOf(roster, adapter);
    if (spec.launch !== 'api' || !spec.builtIn || !isApiProvider(adapter)) continue;
    if (spec.values.model !== undefined || !isInstalled(spec, roster)) continue;
    // Offer local models only if no CLI is installed: a CLI's second model is the safer partner.
    const listed = adapter === 'ollama' && withLocal;
    const models = listed
      ? (await askEndpoint(spec, roster, search.signal)).models
      : (API_PROVIDERS[adapter].usualModels ?? []);
    // A gateway may need no key, but an API is offered only if its key is set.
    const key = spec.values.apiKeyEnv ?? API_PROVIDERS[adapter].keyVariable;
    if (key && !roster.env[key]?.trim()) continue;
    offers.push(...offered(roster, adapter, models, search).slice(0, 2));
  }
  return offers;
}

/** Two models of one adapter or, where no second is known, the same model twice. */
async function twoOf(only: FoundSpec, roster: ProjectRoster, search: Search) {
  const { adapter, found, launch, values } = only;
  if (!found || (launch !== 'preset' && launch !== 'api')) return [only];
  const known = findPreset(adapter)?.twoModels ?? [];
  const listed = known === 'listed' ? await modelsOf(only, roster, search.signal) : [];
  const models = known === 'listed' ? listed.slice(0, 2).map(({ id }) => id) : known;
  const others = offered(roster, adapter, models, search).filter(
    ({ values: { model = '' } }) => !values.model?.includes(model),
  );
  const [first = only, second = first] = values.model ? [only, ...others] : others;
  return [first, second];
}

function offered(
  roster: ProjectRoster,
  adapter: string,
  models: readonly string[],
  search: Search,
): FoundSpec[] {
  return models
    .map((model) => resolveAgent(roster, { id: adapter, adapter, model }))
    .filter((spec) => !isLeftOut(spec, search))
    .map((spec) => ({ ...spec, found: 'offered' }));
}

/** Agents of one adapter are numbered, as if the user had named them. */
function withIds(roster: ProjectRoster, specs: readonly FoundSpec[], { taken }: Search) {
  const names = specs.map(({ id, adapter, found }) => (found ? adapter : id));
  const choices = agentsNamed(roster, names, taken);
  return specs.map((spec, index) => ({ ...spec, id: choices[index]?.id ?? spec.id }));
}
