import { sha256 } from '../documents/hash.js';
import { scrubSecrets, secretsIn } from '../documents/secrets.js';
import type { Budget, BudgetCaps } from '../engine/budget.js';
import { timeOf } from '../engine/clock.js';
import { UsageError } from '../engine/errors.js';
import type { AgentRecord, Manifest, RunSettings, StoredImage } from '../engine/journal.js';
import type { Json } from '../engine/json.js';
import type { Instructions } from '../engine/run.js';
import { recordOf } from './agent-like.js';
import type { AnyDefinition, Plan } from './definition.js';
import { envOf } from './host.js';
import { checkSize } from './inputs.js';
import type { PreparedRun } from './prepare-run.js';

// The settings that apply again on every resume. They are stored in the manifest, or in the
// protocol's own record.

export function versionOf({ version = 1 }: Pick<AnyDefinition, 'version'>): string {
  return String(version);
}

/** Whether a stored run has this protocol's name and version. */
export function madeBy(protocol: AnyDefinition, stored: RunSettings): boolean {
  return (
    stored.protocol === protocol.name && (stored.protocolVersion ?? '1') === versionOf(protocol)
  );
}

/** The error for a run that another protocol, or another version, made. */
export function otherProtocol(protocol: AnyDefinition, stored: RunSettings): UsageError {
  const made = `${stored.protocol}, version ${stored.protocolVersion ?? '1'}`;
  const here = `${protocol.name}, version ${versionOf(protocol)}`;
  return new UsageError(
    'PROTOCOL_CHANGED',
    `This run was made by the protocol ${made}, and not by ${here}.`,
    {
      next: 'Open it with that one (`protocols` of openRun, or --protocol MODULE), or start a new run.',
    },
  );
}

/**
 * Refuses a call whose protocol, inputs or parent differ from the stored run's. A call without
 * `from` keeps the stored parent.
 */
export function checkSameRun(
  protocol: AnyDefinition,
  stored: RunSettings & Partial<Manifest>,
  plan?: Plan,
): void {
  const isBound = plan && !protocol.record;
  if (isBound && stored.protocol !== protocol.name) throw mismatch(stored.protocol);
  if (!madeBy(protocol, stored)) throw otherProtocol(protocol, stored);
  if (plan?.parent && plan.parent.id !== stored.parent?.id)
    throw mismatch(stored.parent ? 'another parent' : 'no parent');
  if (isBound && stored.inputHash !== hashOf(plan)) throw mismatch('other inputs');
  const hashes = (images?: StoredImage[]) => images?.map(({ hash }) => hash);
  if ((isBound || plan?.images) && !isSame(hashes(imagesOf(plan)), hashes(stored.images)))
    throw mismatch('other images');
}

/** The stored settings with what this call changes. A cap of `Infinity` lifts it. */
export function settingsOf(run: PreparedRun, stored?: RunSettings): RunSettings {
  const { protocol, options } = run;
  if (stored) checkSameRun(protocol, stored, run.plan);
  const instructions = scrubbed(options.instructions, secretsIn(envOf(options)));
  if (stored && instructions && !isSame(instructions, stored.instructions)) {
    throw mismatch('other instructions');
  }
  // A cap that was read from a variable may still be text, and must hold all the same.
  const cap = (name: keyof BudgetCaps) => Number(options.budget?.[name] ?? stored?.budget?.[name]);
  return {
    protocol: protocol.name,
    protocolVersion: stored ? stored.protocolVersion : versionOf(protocol),
    budget: finite({
      maxCalls: cap('maxCalls'),
      maxCostUsd: cap('maxCostUsd'),
      maxTokens: cap('maxTokens'),
    }),
    instructions: stored ? stored.instructions : instructions,
    parent: stored ? stored.parent : run.plan?.parent,
    images: stored ? stored.images : imagesOf(run.plan),
  };
}

/** Lifts a cap that has paused the run. A user who then resumes has chosen to go past it. */
export function withoutCap(settings: RunSettings, limit: keyof Budget): RunSettings {
  return { ...settings, budget: finite({ ...settings.budget, [limit]: undefined }) };
}

/** Stores the settings, the agents and a new run's input, where they differ. Needs the lock. */
export async function store(
  run: PreparedRun,
  settings: RunSettings & Pick<Manifest, 'finishedAfter' | 'summary'>,
) {
  const { protocol, journal, plan } = run;
  for (const { base64 } of plan?.images ?? []) await journal.texts.put(base64);
  if (protocol.record) return protocol.record.writeSettings(run, settings);

  const stored = await journal.readManifest();
  const now = timeOf(run);
  const records = run.agents.map(recordOf);
  const start = stored ? withAgents(stored, records, now) : plan && newManifest(plan, records, now);
  if (!start) return;
  if (!stored) for (const text of plan?.texts ?? []) await journal.texts.put(text);
  const input = plan && (!stored || plan.output) ? (run.input as Json) : start.input;
  const manifest = { ...start, ...settings, input };
  if (!isSame(manifest, stored)) await journal.writeManifest(manifest);
}

function newManifest(plan: Plan, agents: AgentRecord[], createdAt: string): Manifest {
  return { version: 1, protocol: '', createdAt, inputHash: hashOf(plan), input: null, agents };
}

/** The manifest with these agents. Those that they replace move to `formerAgents`. */
function withAgents(stored: Manifest, records: AgentRecord[], until: string): Manifest {
  const current = (old: AgentRecord): AgentRecord => records.find(({ id }) => id === old.id) ?? old;
  const former = stored.agents.filter((old) => {
    const { adapter, model, effort } = current(old);
    return adapter !== old.adapter || model !== old.model || effort !== old.effort;
  });
  if (former.length === 0) return stored;
  const formerAgents = [
    ...(stored.formerAgents ?? []),
    ...former.map((old) => ({ ...old, until })),
  ];
  return { ...stored, agents: stored.agents.map(current), formerAgents };
}

function imagesOf(plan: Plan | undefined): StoredImage[] | undefined {
  return plan?.images?.map(({ base64, ...image }) => ({ ...image, hash: sha256(base64) }));
}

function finite(caps: BudgetCaps): BudgetCaps | undefined {
  const set = Object.entries(caps).filter(([, cap]) => Number.isFinite(cap));
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

function scrubbed(given: Instructions | undefined, secrets: string[]): Instructions | undefined {
  const clean = (text = ''): string => {
    checkSize('`instructions`', text);
    return scrubSecrets(text, secrets);
  };
  if (typeof given !== 'object') return clean(given) || undefined;
  const kinds = Object.keys(given).filter((kind) => given[kind]);
  if (kinds.length === 0) return undefined;
  return Object.fromEntries(kinds.sort().map((kind) => [kind, clean(given[kind])]));
}

function mismatch(other: string): UsageError {
  return new UsageError('RUN_MISMATCH', `This run was started with ${other}.`, {
    next: 'Continue it as it is with `plenum resume`, or choose another run directory.',
  });
}

const hashOf = (plan: Plan): string => sha256(JSON.stringify(plan.identity ?? plan.input));
const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
