import type { FailureCode } from '@plenum/adapters';
import { isLoginInDoubt, loadRoster, pingAgents, type Ping } from '@plenum/adapters/internal';
import { InterruptedError, PlenumError, UsageError } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';
import type { Search } from './choose.js';
import { isPingOff } from './policies.js';
import { confirmed } from './prompts.js';

/** Short enough for an MCP client to wait for. */
const QUICK_TIMEOUT_MS = 30_000;
/**
 * Failures of a quick check that do not exclude an agent: it may be slow or busy, and still work.
 */
const INCONCLUSIVE: FailureCode[] = [
  'PROVIDER_TIMEOUT',
  'PROVIDER_RATE_LIMITED',
  'INVALID_REPLY',
  'PROVIDER_EXIT',
];

type Picked = Search['picked'][number];

/** Which agents to ping. `found` is a quick check of only those that Plenum chose by itself. */
export type Pinging = 'all' | 'found' | 'none';

export interface Selection<TChosen> {
  /** The first choice, made without calling any agent. */
  chosen: TChosen;
  /**
   * Pings, and chooses again without each found agent that cannot start. `validate` sees every choice
   * before a call is made for it.
   */
  settle(
    pinging: Pinging,
    validate: (chosen: TChosen) => Promise<unknown>,
  ): Promise<{ chosen: TChosen; pings: Ping[]; leftOut: Ping[] }>;
}

/** Chooses the agents of a new run. `pick` hands its `search` on to `chooseAgents`. */
export async function selectAgents<TChosen>(
  context: Context,
  pick: (search: Search) => Promise<TChosen>,
): Promise<Selection<TChosen>> {
  const search: Search = { picked: [], leftOut: [], told: [] };
  const first = await pick(search);

  const settle: Selection<TChosen>['settle'] = async (pinging, validate) => {
    const answers = new Map<string, Ping>();
    const leftOut: Ping[] = [];
    let chosen = first;
    for (let agreed = 0; ;) {
      const asked = await agentsToPing(context, search.picked, pinging);
      const asks = search.told.slice(agreed).some((it) => it.asks);
      agreed = search.told.length;
      if (asked.length > 0 || asks) await validate(chosen);
      if (asks) await confirmAgents(context);
      const pings = await ping(context, asked, answers, pinging);
      const dead = pings.filter(({ spec, failure }) => {
        const isSure = failure && (pinging === 'all' || !INCONCLUSIVE.includes(failure.code));
        return spec.found && isSure;
      });
      if (dead.length === 0) return { chosen, pings, leftOut };

      const told = uniqueCauses(dead);
      leftOut.push(...told);
      for (const { spec, failure } of dead) {
        const { adapter, values } = spec;
        const othersWork = pings.some((it) => it.spec.adapter === adapter && !dead.includes(it));
        const isModel = othersWork || failure?.code === 'PROVIDER_UNSUPPORTED_OPTION';
        search.leftOut.push({ adapter, model: isModel ? values.model : undefined });
      }
      search.picked = [];
      chosen = await pick(search).catch((error: unknown) => {
        const isTooFew = error instanceof UsageError && error.code === 'TOO_FEW_AGENTS';
        throw isTooFew ? tooFewAlive(leftOut) : error;
      });
      for (const it of told)
        context.note(['Left out:', causeOf(it), ...remediesOf([it])].join(' '));
    }
  };
  return { chosen: first, settle };
}

/** The agents to ping. A quick check skips the user's own programs, and CLIs that have a login. */
async function agentsToPing(context: Context, picked: readonly Picked[], pinging: Pinging) {
  if (pinging === 'none' || (pinging === 'found' && !picked.some(({ spec }) => spec.found)))
    return [];
  const roster = await loadRoster(context);
  if (isPingOff(roster)) return [];
  const isAsked = async ({ spec }: Picked) => {
    if (pinging === 'all' || spec.found === 'offered') return true;
    const isFoundCli = spec.found === 'installed' && spec.launch === 'preset';
    return isFoundCli && isLoginInDoubt(spec, roster, context.signal);
  };
  const verdicts = await Promise.all(picked.map(isAsked));
  return picked.filter((_, index) => verdicts[index]);
}

async function confirmAgents(context: Context): Promise<void> {
  if (!context.interactive || context.yes) return;
  if (await confirmed(context, 'Go on with these agents?')) return;
  throw new UsageError('AGENTS_DECLINED', 'Nothing was started.', {
    next: 'Name the agents with --agents. `plenum agents list` shows what is installed.',
  });
}

/** No model is asked twice, even if it takes two parts or is chosen again. */
async function ping(
  context: Context,
  asked: readonly Picked[],
  answers: Map<string, Ping>,
  pinging: Pinging,
) {
  const keyOf = ({ spec }: Picked) =>
    spec.found ? `${spec.adapter}:${spec.values.model ?? ''}` : spec.id;
  const keys = asked.map(keyOf);
  const fresh = asked.filter(
    (it, index) => keys.indexOf(keyOf(it)) === index && !answers.has(keyOf(it)),
  );
  const names = fresh.flatMap(({ spec }) => (spec.launch === 'manual' ? [] : spec.id));
  if (names[0]) context.note(`Checking logins, by asking for one word: ${names.join(', ')}.`);
  const timeoutMs = pinging === 'found' ? QUICK_TIMEOUT_MS : undefined;
  await Promise.all(
    fresh.map(async (it) => {
      const [answer] = await pingAgents([it.agent], { signal: context.signal, timeoutMs });
      if (answer) answers.set(keyOf(it), answer);
    }),
  );
  if (context.signal.aborted) throw new InterruptedError();
  return asked.flatMap((it) => {
    const answer = answers.get(keyOf(it));
    return answer ? { ...answer, agent: it.spec.id, spec: it.spec } : [];
  });
}

/** Reports a failure once, although several models of one logged-out CLI have it. */
function uniqueCauses(dead: readonly (Ping & Pick<Picked, 'spec'>)[]): Ping[] {
  return dead.flatMap((ping) => {
    const [first, twin] = dead.filter(
      ({ spec, failure }) =>
        spec.adapter === ping.spec.adapter && failure?.message === ping.failure?.message,
    );
    return first === ping ? { ...ping, agent: twin ? ping.spec.adapter : ping.agent } : [];
  });
}

function tooFewAlive(dead: readonly Ping[]): PlenumError {
  const code = dead[0]?.failure?.code ?? 'PROVIDER_UNAVAILABLE';
  const rest =
    'Too few agents are left, so nothing was started. Mend that and run this again, or name others with --agents.';
  const message = dead.map(causeOf).join('\n');
  return new PlenumError(code, message, { next: [...remediesOf(dead), rest].join(' ') });
}

export function causeOf({ agent, failure }: Ping): string {
  return `${agent} could not start: ${failure?.message.replace(/\.$/, '') ?? ''}.`;
}

export function remediesOf(dead: readonly Ping[]): string[] {
  return [...new Set(dead.flatMap(({ failure }) => (failure?.remedy ? `${failure.remedy}.` : [])))];
}
