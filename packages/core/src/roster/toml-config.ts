import type { TransportName } from '../protocols/parley/ports.js';
import { checkConfig } from './check-config.js';
import { mapTable, positive } from './config.js';
import type {
  AdapterConfig,
  Config,
  DefaultsConfig,
  LaunchMode,
  PromptMode,
  Speed,
} from './config.js';
import schema from './toml-config.generated.js';

type Keys<TNames extends string, TValue> = Partial<Record<TNames, TValue>>;
type Modes = Keys<'speed', Speed> & Keys<'launch_mode', LaunchMode>;

type AgentTable = Modes &
  Keys<'path' | 'command' | 'model' | 'reasoning' | 'effort' | 'profile', string> &
  Keys<'external_backend' | 'notes' | 'base_url' | 'api_key_env', string> &
  Keys<'commands' | 'version_args' | 'headless_args' | 'acp_args' | 'write_args', string[]> & {
    prompt_mode?: PromptMode;
    timeout_ms?: number;
    max_output_tokens?: number;
    allow_bypass?: boolean;
    api?: 'openai' | 'anthropic';
    env?: Record<string, string>;
    speeds?: Record<string, { model?: string; reasoning?: string; timeout_ms?: number }>;
  };

type MemberTable = Modes &
  Keys<'adapter' | 'model' | 'effort' | 'workspace_dir' | 'role' | 'host_handle', string> &
  Keys<'active', boolean>;

type DefaultsTable = Keys<
  'ping_tier' | 'default_implementer' | 'commit_template' | 'branch_prefix',
  string
> & {
  speed?: Speed;
  preferred_transport?: TransportName;
  track_rosters?: Record<string, string>;
  timeouts?: Keys<`${'signoff' | 'round' | 'review' | 'implement' | 'deep_reasoning'}_ms`, number>;
  loop?: Keys<'max_driver_steps' | 'max_wall_clock_ms' | 'max_cost_usd', number>;
};

interface TomlFile {
  agents?: Record<string, AgentTable>;
  roster?: Record<string, MemberTable>;
  rosters?: Record<string, { participants?: string[] }>;
  defaults?: DefaultsTable;
}

/** Reads a parsed `agents.toml`. `file` names it in errors. */
export function tomlConfig(value: unknown, file: string): Config {
  const notes = checkConfig(schema, value, file);
  const { agents, roster, rosters, defaults = {} } = value as TomlFile;
  return {
    agents: mapTable(agents, adapterOf),
    roster: mapTable(roster, (member) => ({
      adapter: member.adapter,
      active: member.active,
      model: member.model,
      effort: member.effort,
      speed: member.speed,
      launchMode: member.launch_mode,
      workspace: member.workspace_dir,
      role: member.role,
      handle: member.host_handle,
    })),
    rosters: mapTable(rosters, ({ participants = [] }) => participants),
    defaults: defaultsOf(defaults),
    notes,
  };
}

function adapterOf(table: AgentTable): AdapterConfig {
  const command = table.path || table.command;
  const speeds = mapTable(table.speeds, ({ model, reasoning, timeout_ms }) => ({
    model,
    effort: reasoning,
    timeoutMs: positive(timeout_ms),
  }));
  return {
    commands: command ? [command.trim()] : table.commands?.length ? table.commands : undefined,
    launchMode: table.launch_mode,
    headless: table.headless_args && { contract: 'template', args: table.headless_args },
    acpArgs: table.acp_args,
    versionArgs: table.version_args,
    writeArgs: table.write_args,
    promptMode: table.prompt_mode,
    profile: table.profile,
    model: table.model,
    effort: table.reasoning || table.effort,
    speed: table.speed,
    speeds: table.speeds && Object.fromEntries(speeds),
    timeoutMs: positive(table.timeout_ms),
    env: table.env,
    allowBypass: table.allow_bypass,
    baseUrl: table.base_url,
    api: table.api,
    apiKeyEnv: table.api_key_env,
    maxOutputTokens: table.max_output_tokens,
    backend: table.external_backend,
    notes: table.notes,
  };
}

function defaultsOf({ timeouts = {}, loop = {}, ...table }: DefaultsTable): DefaultsConfig {
  return {
    speed: table.speed,
    pingTier: table.ping_tier,
    transport: table.preferred_transport,
    implementer: table.default_implementer,
    commitTemplate: table.commit_template,
    branchPrefix: table.branch_prefix,
    trackRosters: table.track_rosters,
    signoffMs: positive(timeouts.signoff_ms),
    roundMs: positive(timeouts.round_ms),
    reviewMs: positive(timeouts.review_ms),
    implementMs: positive(timeouts.implement_ms),
    deepReasoningMs: positive(timeouts.deep_reasoning_ms),
    maxCalls: loop.max_driver_steps,
    maxWallClockMs: loop.max_wall_clock_ms,
    maxCostUsd: loop.max_cost_usd,
  };
}
