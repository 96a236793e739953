import type { FailureCode } from '@plenum/adapters';
import { billingWarnings, buildAgent, commandsOf, defaultsOf } from '@plenum/adapters/internal';
import { inspect, isInstalled, launchWarnings, loadRoster } from '@plenum/adapters/internal';
import { pingAgents, specsToCheck, type AgentSpec, type Ping } from '@plenum/adapters/internal';
import { disclosuresOf, shellWarnings, waysToGetAgents } from '@plenum/adapters/internal';
import type { ProjectRoster, Provider } from '@plenum/adapters/internal';
import { InterruptedError, PlenumError, rehearseParley } from '@plenum/adapters/library';
import { UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { defaultRecord, isPingOff } from '../agents/policies.js';
import { trustCommands } from '../agents/trust.js';
import { show, type Context } from '../shell/context.js';
import type { FlagsOf } from '../shell/flag-types.js';
import { commaList, parseDuration, repeated, wholeNumber, withFlags } from '../shell/run-flags.js';

// prettier-ignore
const FLAGS = [
  ['--agents <a,b>', 'check these (default: the roster, or else what is installed)',
    { parse: commaList }],
  ['--participants <a,b>', 'the same as --agents', { parse: commaList }],
  ['--provider <id>', 'the same as --agents', { parse: commaList }],
  ['--max-depth <n>', 'how deeply agents may be nested in other agents', { parse: wholeNumber(0) }],
  ['--timeout <duration>', 'how long to wait for an answer (default: 90s)',
    { parse: parseDuration }],
  ['--no-ping', 'call no model: only see what is installed'],
  ['--checks <command>', 'run this on a fresh checkout of the project; repeatable',
    { parse: repeated }],
  ['--setup <command>', 'prepares that checkout, such as `npm ci`'],
  ['--branch-prefix <prefix>', "the prefix of the code's branch (default: feature/)"],
  ['--no-verify', "skip the repository's commit hooks"],
] as const;

type Flags = FlagsOf<typeof FLAGS>;
type Checked = Provider & { ping?: Ping['status']; elapsed_ms?: number; code?: string };

const STATUS_BY_FAILURE: Partial<Record<FailureCode, Provider['status']>> = {
  PROVIDER_MISSING: 'missing',
  PROVIDER_AUTH_REQUIRED: 'auth_required',
  PROVIDER_UNSUPPORTED: 'unsupported',
};

export function register(command: Command, context: Context): void {
  withFlags(command, FLAGS).action(async (flags: Flags) => {
    try {
      await preflight(context, flags);
    } catch (error) {
      if (!context.json || !(error instanceof UsageError)) throw error;
      const { code, message, next } = error;
      const unusable = { schema_version: 'v1', ok: false, usable: false, providers: [] };
      context.printJson({ ...unusable, code, message, next });
      context.ended = true;
      throw error;
    }
  });
}

async function preflight(context: Context, flags: Flags): Promise<void> {
  const roster = await loadRoster(context);
  const names = [flags.agents, flags.participants, flags.provider].flatMap((list) => list ?? []);
  const specs = await specsToCheck(roster, names, context.signal);
  const present = specs.filter((spec) => isInstalled(spec, roster));
  const commands = present.flatMap((spec) => commandsOf(spec, roster.root, context.args));
  await trustCommands(context, commands);
  const disclosed = (await disclosuresOf(present, roster, context.signal)).map(({ text }) => text);
  for (const text of context.json ? [] : disclosed) context.note(`Warning: ${text}`);
  const warnings = [
    ...roster.layers.flatMap(({ config }) => config.notes),
    ...present.flatMap(launchWarnings),
    ...billingWarnings(present, roster),
    ...(await shellWarnings(present, roster)),
  ];
  const rehearsal = await rehearse(context, roster, flags);
  // No call is paid for while an idea could not run.
  const asking = { ...flags, ping: flags.ping && rehearsal?.ok !== false };
  const providers = await Promise.all(specs.map((spec) => check(context, roster, spec, asking)));
  if (context.signal.aborted) throw new InterruptedError();
  const usable = providers.length > 0 && providers.every(({ status }) => status === 'ready');
  if (!usable || rehearsal?.ok === false) context.exitCode = 1;
  const rows = providers.map(({ id, status, ping, elapsed_ms = 0, diagnostics }) => [
    id,
    status,
    ping === 'alive' ? `${(elapsed_ms / 1000).toFixed(1)}s` : ping === 'dead' ? 'failed' : '-',
    diagnostics?.warnings?.join(' ') ?? '',
  ]);
  const isBare = names.length === 0 && present.length === 0;
  const next = isBare ? await waysToGetAgents(roster, context.signal) : undefined;
  const json = {
    schema_version: 'v1',
    ok: true,
    usable,
    providers,
    warnings: [...disclosed, ...warnings],
    next,
    rehearsal,
  };
  show(
    context,
    json,
    [['AGENT', 'STATUS', 'PING', 'REMEDY'], ...rows],
    next && `\nNo agent was found. ${next}`,
  );
  if (context.json) return;
  for (const warning of [...warnings, ...(rehearsal?.warnings ?? [])]) {
    context.note(`Warning: ${warning}`);
  }
  if (rehearsal?.ok) {
    const agents = usable ? '' : ' Not every agent is: see above.';
    context.print(`\nThe project is ready for an idea.${agents}`);
  } else if (rehearsal) {
    const { message, code, next = '' } = rehearsal;
    const text = `The project is not ready for an idea (${code}). ${message}\n${next}`;
    context.print(`\n${text.trimEnd()}`);
  }
}

/** `--provider` asks about an agent alone, as the skills that call it expect. */
async function rehearse(context: Context, roster: ProjectRoster, flags: Flags) {
  const { root: cwd, env, signal } = context;
  const { provider, checks, setup, verify } = flags;
  if (provider && !checks && setup === undefined) return undefined;
  const { commitTemplate, commitAuthor, branchPrefix } = defaultsOf(roster);
  const naming = {
    commitTemplate,
    commitAuthor,
    branchPrefix: flags.branchPrefix ?? branchPrefix,
    record: defaultRecord(context, roster),
  };
  const idea = { slug: 'preflight', checks, setup, runChecks: true, noVerify: !verify };
  try {
    const warnings = await rehearseParley({ cwd, env, signal, ...naming, ...idea });
    return { ok: true, warnings } as const;
  } catch (error) {
    if (!(error instanceof PlenumError) || error instanceof InterruptedError) throw error;
    return { ok: false, code: error.code, message: error.message, next: error.next } as const;
  }
}

async function check(
  { signal }: Context,
  roster: ProjectRoster,
  spec: AgentSpec,
  { maxDepth, timeout: timeoutMs, ping: wanted }: Flags,
): Promise<Checked> {
  const provider = await inspect(spec, roster, { signal, maxDepth });
  const lacksModel = spec.launch === 'api' && spec.values.model === undefined;
  if (provider.status !== 'ready' || !wanted || isPingOff(roster) || lacksModel) return provider;

  const [ping] = await pingAgents([buildAgent(spec, roster, maxDepth)], { signal, timeoutMs });
  const pinged = { ...provider, ping: ping?.status, elapsed_ms: ping?.elapsedMs };
  if (!ping?.failure) return pinged;
  const { code, message, remedy } = ping.failure;
  const warnings = [`${message.replace(/\.$/, '')}.${remedy ? ` ${remedy}.` : ''}`];
  const diagnostics = { ...provider.diagnostics, warnings };
  return { ...pinged, status: STATUS_BY_FAILURE[code] ?? 'unavailable', code, diagnostics };
}
