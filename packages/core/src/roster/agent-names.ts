import { UsageError } from '../engine/errors.js';
import { LIMITS } from '../engine/limits.js';
import { resolveAgent, type AgentChoice } from './agent-spec.js';
import { adapterNames, adapterOfMember, membershipOf, presetsOf, type Roster } from './roster.js';

const SAFE_ID = /^[A-Za-z0-9](?:[\w.-]{0,62}[A-Za-z0-9])?$/;
/**
 * These ids already mean something in inbox notes and commits, or name a file in a round's folder.
 */
const RESERVED_IDS = ['user', 'all', 'plenum', 'consensus'];

/** A roster member has its `id` already. A bare adapter gets one once all names have been read. */
type Named = Omit<AgentChoice, 'id'> & { id?: string };

/** Throws unless the id is safe as a file name and in a signoff's header. */
export function checkAgentId(id: string): void {
  if (SAFE_ID.test(id) && !/-to(?:-|$)/i.test(id) && !RESERVED_IDS.includes(id.toLowerCase()))
    return;
  throw new UsageError('INVALID_AGENT_ID', `${JSON.stringify(id)} cannot be an agent's id.`, {
    next: `Use up to 64 letters, digits, dots and hyphens, no "-to-", and none of: ${RESERVED_IDS.join(', ')}.`,
  });
}

/**
 * The agents that these names mean. A name is a roster id, a preset, or
 * `ADAPTER[:MODEL[:EFFORT]]`. No adapter is given one of the ids in `taken`.
 */
export function agentsNamed(
  roster: Roster,
  names: readonly string[],
  taken: readonly string[] = [],
): AgentChoice[] {
  const presets = presetsOf(roster);
  const members = membershipOf(roster).members.map(({ id }) => id);
  const agentNames = new Set([...members, ...adapterNames(roster)]);
  const expanded = names
    .map((name) => name.trim())
    .flatMap((name) => (agentNames.has(name) ? name : (presets.get(name) ?? name)));
  if (expanded.length > LIMITS.agents) {
    const message = `${expanded.length} agents were named, and the limit is ${LIMITS.agents}.`;
    throw new UsageError('TOO_MANY_AGENTS', message, { next: 'Two to four is usual.' });
  }
  const named = expanded.map((name) => readName(roster, name));
  const choices = withIds(named, taken, members);
  const seen = new Set<string>();
  for (const { id, adapter } of choices) {
    checkAgentId(id);
    // Some file systems do not tell `A.md` from `a.md`.
    if (seen.has(id.toLowerCase())) {
      throw new UsageError('DUPLICATE_AGENT', `${id} is named twice, but can take part once.`, {
        next: `For two agents of one adapter, name the adapter twice: ${adapter}:MODEL,${adapter}:MODEL.`,
      });
    }
    seen.add(id.toLowerCase());
  }
  return choices;
}

function readName(roster: Roster, name: string): Named {
  const [head = '', ...rest] = name.split(':');
  const adapters = adapterNames(roster);
  const member = membershipOf(roster).members.find(({ id }) => id === head);
  if (adapters.includes(head) && (!member || rest.length > 0 || head === 'manual')) {
    return { adapter: head, ...readSettings(roster, head, rest) };
  }
  if (member?.active === false) {
    throw new UsageError('INACTIVE_AGENT', `${head} is inactive in the roster.`, {
      next: `Bring it back with \`plenum roster set ${head} --state active --yes --confirm-breaking\`.`,
    });
  }
  if (!member && adapterOfMember(roster, head) === undefined) throw unknownAgent(roster, head);
  const adapter = checkMember(roster, head);
  return { id: head, adapter, ...readSettings(roster, adapter, rest) };
}

/** A member's adapter, which must be a known one. */
export function checkMember(roster: Roster, id: string): string {
  const adapter = adapterOfMember(roster, id);
  const adapters = adapterNames(roster);
  if (adapter !== undefined && adapters.includes(adapter)) return adapter;
  const problem = adapter === undefined ? 'no adapter' : `the unknown adapter "${adapter}"`;
  throw new UsageError('UNMAPPED_AGENT', `${id} has ${problem}.`, {
    next: `Run \`plenum roster set ${id} --adapter NAME\` with one of: ${adapters.join(', ')}.`,
  });
}

/**
 * Reads `MODEL[:EFFORT]`. A model's name may hold colons too: `qwen3:8b`, `openrouter/x/y:free`.
 */
function readSettings(roster: Roster, adapter: string, parts: readonly string[]) {
  const { launch, builtIn } = resolveAgent(roster, { id: adapter, adapter });
  const last = parts.at(-1) ?? '';
  const isEffort =
    launch !== 'api' &&
    parts.length > 1 &&
    /^[a-z-]*$/i.test(last) &&
    (!parts[0]?.includes('/') || /^(?:none|minimal|low|medium|x?high|max)$/.test(last));
  const model = (isEffort ? parts.slice(0, -1) : parts).join(':') || undefined;
  const effort = (isEffort && last) || undefined;
  if (launch === 'preset' && effort && builtIn?.efforts?.length === 0) {
    throw new UsageError('UNSUPPORTED_EFFORT', `${adapter} takes no effort on its command line.`, {
      next: `Leave out ":${effort}", and set it in ${adapter}'s own settings.`,
    });
  }
  return { model, effort };
}

/** Gives each bare adapter an id: its own name, or `NAME-1`, `NAME-2` if that is not unique. */
function withIds(named: readonly Named[], taken: readonly string[], members: readonly string[]) {
  const used = new Set([...taken, ...named.flatMap(({ id }) => id ?? [])]);
  return named.map((choice): AgentChoice => {
    const { adapter } = choice;
    if (choice.id !== undefined) return { ...choice, id: choice.id };
    const isOnly = !named.some(
      (other) => other !== choice && !other.id && other.adapter === adapter,
    );
    let id = adapter;
    if (!isOnly || used.has(id)) {
      let number = 1;
      do id = `${adapter}-${number++}`;
      while (used.has(id) || members.includes(id));
    }
    used.add(id);
    return { ...choice, id };
  });
}

export function unknownAgent(roster: Roster, name: string): UsageError {
  const groups: [string, string[]][] = [
    ['Roster', membershipOf(roster).members.flatMap(({ id, active }) => (active ? id : []))],
    ['Presets', [...presetsOf(roster).keys()]],
    ['Adapters', adapterNames(roster)],
  ];
  const known = groups.flatMap(([title, list]) => (list[0] ? `${title}: ${list.join(', ')}.` : []));
  return new UsageError(
    'UNKNOWN_AGENT',
    `Unknown agent ${JSON.stringify(name)}. ${known.join(' ')}`,
    {
      next: 'Name one of those, or describe your program under [agents.NAME] in agents.toml.',
    },
  );
}
