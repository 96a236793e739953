import type { FailureCode } from '@plenum/adapters';
import { billingWarnings, buildAgent, commandsOf, defaultsOf } from '@plenum/adapters/internal';
import { inspect, isInstalled, launchWarnings, loadRoster } from '@plenum/adapters/internal';
import { pingAgents, specsToCheck, type AgentSpec, type Ping } from '@plenum/adapters/internal';
import type { ProjectRoster, Provider } from '@plenum/adapters/internal';
import { InterruptedError, PlenumError, rehearseParley } from '@plenum/adapters/library';
import { UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { isPingOff } from '../agents/policies.js';
import { trustCommands } from '../agents/trust.js';
import type { Context } from '../shell/context.js';
import { commaList, parseDuration, repeated, wholeNumber } from '../shell/run-flags.js';
import { formatTable } from '../views/format.js';

interface Flags {
  agents?: string[];
  participants?: string[];
  provider?: string[];
  maxDepth?: number;
  timeout?: number;
  ping: boolean;
  checks?: string[];
  setup?: string;
  branchPrefix?: string;
  verify: boolean;
}

type Rehearsal =
  | { ok: true; warnings: string[] }
  | { ok: false; code: string; message: string; next: string | undefined };

type Checked = Provider & { ping?: Ping['status']; elapsed_ms?: number; code?: string };

const STATUS_BY_FAILURE: Partial<Record<FailureCode, Provider['status']>> = {
  PROVIDER_MISSING: 'missing',
  PROVIDER_AUTH_REQUIRED: 'auth_required',
  PROVIDER_UNSUPPORTED: 'unsupported',
};

export function register(command: Command, context: Context): void {
  command
    .option(
      '--agents <a,b>',
      'check these (default: the roster, or else what is installed)',
      commaList,
    )
    .option('--participants <a,b>', 'the same as --agents', commaList)
    .option('--provider <id>', 'the same as --agents', commaList)
    .option('--max-depth <n>', 'how many agents deep a launch may be', wholeNumber(0))
    .option('--timeout <duration>', 'how long to wait for an answer (default: 90s)', parseDuration)
    .option('--no-ping', 'call no model: only see what is installed')
    .option(
      '--checks <command>',
      'run this on a fresh checkout of the project; repeatable',
      repeated,
    )
    .option('--setup <command>', 'prepares that checkout, such as `npm ci`')
    .option('--branch-prefix <prefix>', "before the slug in the code's branch (default: feature/)")
    .option('--no-verify', "skip the repository's commit hooks")
    .action(async (flags: Flags) => {
      const names = [flags.agents, flags.participants, flags.provider].flatMap(
        (list) => list ?? [],
      );
      try {
        await preflight(context, names, flags);
      } catch (error) {
        if (context.json && error instanceof UsageError) {
          const { code, message, next } = error;
          context.printJson({
            schema_version: 'v1',
            ok: false,
            usable: false,
            providers: [],
            code,
            message,
            next,
          });
          context.ended = true;
        }
        throw error;
      }
    });
}

async function preflight(context: Context, names: string[], flags: Flags): Promise<void> {
  const roster = await loadRoster(context);
  const specs = specsToCheck(roster, names);
  const present = specs.filter((spec) => isInstalled(spec, roster));
  await trustCommands(
    context,
    present.flatMap((spec) => commandsOf(spec, roster.root, context.args)),
  );
  const warnings = [
    ...roster.layers.flatMap(({ config }) => config.notes),
    ...present.flatMap(launchWarnings),
    ...billingWarnings(present, roster),
  ];
  const rehearsal = await rehearse(context, roster, flags);
  // No call is paid for while an idea could not run.
  const asking = { ...flags, ping: flags.ping && rehearsal?.ok !== false };
  const providers = await Promise.all(specs.map((spec) => check(context, roster, spec, asking)));
  if (context.signal.aborted) throw new InterruptedError();
  const usable = providers.length > 0 && providers.every(({ status }) => status === 'ready');
  if (!usable || rehearsal?.ok === false) context.exitCode = 1;
  if (context.json) {
    context.printJson({ schema_version: 'v1', ok: true, usable, providers, warnings, rehearsal });
    return;
  }
  const rows = providers.map(({ id, status, ping, elapsed_ms = 0, diagnostics }) => [
    id,
    status,
    ping === 'alive' ? `${(elapsed_ms / 1000).toFixed(1)}s` : ping === 'dead' ? 'failed' : '-',
    diagnostics?.warnings?.join(' ') ?? '',
  ]);
  context.print(formatTable([['AGENT', 'STATUS', 'PING', 'REMEDY'], ...rows]));
  for (const warning of warnings) context.note(`Warning: ${warning}`);
  if (rehearsal?.ok) {
    for (const warning of rehearsal.warnings) context.note(`Warning: ${warning}`);
    context.print('\nThe project is ready for an idea.');
  } else if (rehearsal) {
    const { message, code, next = '' } = rehearsal;
    context.print(
      `\nThe project is not ready for an idea (${code}). ${message}\n${next}`.trimEnd(),
    );
  }
}

/** `--provider` asks about an agent alone, as the skills that call it expect. */
async function rehearse(
  { root: cwd, env, signal }: Context,
  roster: ProjectRoster,
  { provider, checks, setup, verify, branchPrefix }: Flags,
): Promise<Rehearsal | undefined> {
  if (provider && !checks && setup === undefined) return undefined;
  const defaults = defaultsOf(roster);
  const naming = {
    commitTemplate: defaults.commitTemplate,
    branchPrefix: branchPrefix ?? defaults.branchPrefix,
  };
  const idea = { slug: 'preflight', checks, setup, runChecks: true, noVerify: !verify };
  try {
    return { ok: true, warnings: await rehearseParley({ cwd, env, signal, ...naming, ...idea }) };
  } catch (error) {
    if (!(error instanceof PlenumError) || error instanceof InterruptedError) throw error;
    return { ok: false, code: error.code, message: error.message, next: error.next };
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
