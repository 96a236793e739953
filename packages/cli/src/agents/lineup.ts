import { CLI_DEFAULT, launchSummary, launchWarnings } from '@plenum/adapters/internal';
import type { AgentSpec, ProjectRoster } from '@plenum/adapters/internal';
import { usualSpecs, waysToGetAgents } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import { displayName } from '@plenum/core/text';
import { noteColumnsOf, type Context } from '../shell/context.js';
import { fitRows, wrap } from '../views/fit.js';

const USUAL_TIMEOUT_MS = 30 * 60_000;

/** Shows how each agent will be launched, before anything is paid for. */
export function showLineup(context: Context, roster: ProjectRoster, specs: AgentSpec[]): void {
  const rows = specs.flatMap((spec) => launchRows(spec, roster));
  context.note(fitRows(rows, noteColumnsOf(context)));
  showWarnings(context, specs.flatMap(launchWarnings));
}

export function showWarnings(context: Context, warnings: readonly string[]): void {
  for (const it of warnings) context.note(wrap(`Warning: ${it}`, noteColumnsOf(context)));
}

function launchRows(spec: AgentSpec, roster: ProjectRoster): string[][] {
  const { id, adapter, launch, values, timeouts } = spec;
  const { cli, model, effort, backend } = launchSummary(spec, roster);
  const speed = `speed ${values.speed ?? 'balanced'}`;
  if (launch === 'manual') return [[id, `handed in, ${speed}`]];
  const choices = `model ${model ?? CLI_DEFAULT}, effort ${effort ?? CLI_DEFAULT}`;
  const name = displayName({ adapter, model, effort });
  return [
    [id, [name, cli, `backend ${backend}`].filter(Boolean).join(', ')],
    ['', `${choices}, ${speed}, timeout ${timeoutText(timeouts)}`],
  ];
}

/** Says which agents an idea uses by default, or how to get some. No model is called. */
export async function describeUsual({ signal }: Context, roster: ProjectRoster): Promise<string> {
  try {
    const specs = await usualSpecs(roster, { least: 2, most: 4, signal });
    if (specs.length === 0) return `No agent was found. ${await waysToGetAgents(roster, signal)}`;
    const names = specs.map(({ id, values: { model } }) => (model ? `${id} (${model})` : id));
    const onlyDesign = specs.every(({ launch }) => launch === 'api')
      ? ' Model APIs cannot implement, so `plenum run` needs --until final.'
      : '';
    return `Unless you name others, a run draws on: ${names.join(', ')}.${onlyDesign}`;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return `${error.message} ${error.next ?? ''}`;
  }
}

/** The timeout of a design round, as `--timeout` would take it. */
export function timeoutText(timeouts: AgentSpec['timeouts']): string {
  const limit = timeouts.analysis ?? timeouts.default ?? USUAL_TIMEOUT_MS;
  return limit % 60_000 === 0 ? `${limit / 60_000}m` : `${limit / 1000}s`;
}
