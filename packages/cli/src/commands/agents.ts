import { adapterSpecs, effectiveOf, inspect, launchArguments } from '@plenum/adapters/internal';
import { launchWarnings, loadRoster, modelsOf, type AgentSpec } from '@plenum/adapters/internal';
import { isOwnServer, type ProjectRoster } from '@plenum/adapters/internal';
import { scrubSecrets } from '@plenum/core/text';
import type { Command } from 'commander';
import { describeUsual, timeoutText } from '../agents/lineup.js';
import { show, type Context } from '../shell/context.js';

export function register(command: Command, context: Context): void {
  command
    .command('list', { isDefault: true })
    .description('Show what each adapter can do on this machine. It calls no model')
    .action(async () => {
      const roster = await loadRoster(context);
      for (const note of roster.layers.flatMap(({ config }) => config.notes)) context.note(note);
      const agents = await Promise.all(
        adapterSpecs(roster).map((spec) => capabilities(spec, roster, context.signal)),
      );
      const rows = agents.map((agent) => ({
        ADAPTER: agent.id,
        STATUS: agent.status,
        VERSION: agent.version ?? '-',
        LAUNCH: agent.launch,
        AUTO: agent.autonomous ? 'yes' : 'no',
        MODELS: agent.models ? modelsCell(agent.models) : 'unknown',
        EFFORTS: agent.efforts ? agent.efforts.join(',') || 'none' : 'unknown',
        TIMEOUT: agent.timeout,
        CLI: agent.cli ?? '-',
      }));
      const table = [Object.keys(rows[0] ?? {}), ...rows.map((row) => Object.values(row))];
      const notes = agents
        .filter(({ installed, status }) => installed || status === 'unavailable')
        .flatMap(({ id, notes }) => notes.map((note) => `${id}: ${note}`));
      const usual = await describeUsual(context, roster);
      show(context, { schema_version: 1, agents }, table, ...notes, `\n${usual}`);
    });
}

/** `null` stands for unknown: no model or effort is ever made up. */
async function capabilities(spec: AgentSpec, roster: ProjectRoster, signal: AbortSignal) {
  const [{ status, executable, version, diagnostics }, models] = await Promise.all([
    inspect(spec, roster, { signal }),
    modelsOf(spec, roster, signal),
  ]);
  const isUntried = spec.launch === 'api' && status === 'ready' && !isOwnServer(spec);
  const { notes, speeds = {}, speed } = spec.values;
  return {
    id: spec.id,
    status,
    installed: executable !== undefined || status === 'ready',
    cli: executable ?? null,
    version: version ?? null,
    launch: spec.launch,
    args: launchArguments(spec).map((arg) => scrubSecrets(arg)),
    autonomous: effectiveOf(spec).autonomous,
    models: models.length > 0 ? models.map(({ id }) => id) : null,
    efforts: spec.builtIn?.efforts ?? null,
    speed,
    speed_profiles: Object.keys(speeds),
    timeout: timeoutText(spec.timeouts),
    timeouts_ms: spec.timeouts,
    notes: [
      ...(diagnostics?.warnings ?? []),
      ...(isUntried ? ['Its key has not been tried. `plenum preflight` does that.'] : []),
      ...launchWarnings(spec),
      ...(notes ? [notes] : []),
    ],
  };
}

function modelsCell(models: readonly string[]): string {
  return models.slice(0, 2).join(',') + (models.length > 2 ? ` +${models.length - 2}` : '');
}
