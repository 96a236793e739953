import { checkConfig, invalidConfig } from './check-config.js';
import { headless, mapTable, positive, type PromptMode } from './config.js';
import schema, { type Shape } from './toml-config.generated.js';

type Tables = Required<Shape>;

/** `[agents.<adapter>]`: how a program or an API is reached. Only JSON files name the flags. */
export type AdapterConfig = Partial<
  ReturnType<typeof adapterOf> & Record<'modelFlag' | 'effortFlag' | 'profileFlag', string>
>;
/** `[roster.<id>]`: a member. */
export type MemberConfig = Partial<ReturnType<typeof memberOf>>;
export type DefaultsConfig = Partial<ReturnType<typeof defaultsOf>>;

/** One configuration file, whether it was written as TOML or as JSON. */
export interface Config {
  agents: ReadonlyMap<string, AdapterConfig>;
  roster: ReadonlyMap<string, MemberConfig>;
  /** Named lists of participants. */
  rosters: ReadonlyMap<string, readonly string[]>;
  defaults: DefaultsConfig;
  /** Warnings about keys that are unknown or outdated. */
  notes: readonly string[];
}

/** Reads a parsed `agents.toml`. `file` names it in errors, and `transports` are the valid ones. */
export function tomlConfig(value: unknown, file: string, transports: readonly string[]): Config {
  const notes = checkConfig(schema, value, file);
  const { agents, roster, rosters, defaults = {} } = value as Shape;
  const { preferred_transport: transport } = defaults;
  if (transport && !transports.includes(transport)) {
    throw invalidConfig(
      file,
      `defaults.preferred_transport must be one of ${transports.join(', ')}.`,
    );
  }
  return {
    agents: mapTable(agents, adapterOf),
    roster: mapTable(roster, memberOf),
    rosters: mapTable(rosters, ({ participants = [] }) => participants),
    defaults: defaultsOf(defaults),
    notes,
  };
}

function memberOf(table: Tables['roster'][string]) {
  return {
    adapter: table.adapter,
    active: table.active,
    model: table.model,
    effort: table.effort,
    speed: table.speed || undefined,
    launchMode: table.launch_mode || undefined,
    workspace: table.workspace_dir,
    role: table.role,
    pricing: table.pricing,
    /** Its account on the forge. */
    handle: table.host_handle,
  };
}

function adapterOf(table: Tables['agents'][string]) {
  const command = table.path || table.command;
  const speeds = mapTable(table.speeds, ({ model, reasoning, timeout_ms }) => ({
    model,
    effort: reasoning,
    timeoutMs: positive(timeout_ms),
  }));
  return {
    /** The first of these that is installed is used. */
    commands: command ? [command.trim()] : table.commands?.length ? table.commands : undefined,
    launchMode: table.launch_mode || undefined,
    headless: headless('template', table.headless_args),
    acpArgs: table.acp_args,
    versionArgs: table.version_args,
    /** The arguments without which the program cannot write its file unattended. */
    writeArgs: table.write_args,
    promptMode: table.prompt_mode as PromptMode | undefined,
    profile: table.profile,
    model: table.model,
    effort: table.reasoning || table.effort,
    speed: table.speed || undefined,
    speeds: table.speeds && Object.fromEntries(speeds),
    timeoutMs: positive(table.timeout_ms),
    env: table.env,
    allowBypass: table.allow_bypass,
    allowNetwork: table.allow_network,
    baseUrl: table.base_url,
    api: table.api,
    apiKeyEnv: table.api_key_env,
    maxOutputTokens: table.max_output_tokens,
    pricing: table.pricing,
    system: table.system,
    temperature: table.temperature,
    seesImages: table.sees_images,
    backend: table.external_backend,
    notes: table.notes,
  };
}

function defaultsOf({ timeouts = {}, loop = {}, ...table }: Tables['defaults']) {
  return {
    speed: table.speed || undefined,
    pingTier: table.ping_tier,
    transport: table.preferred_transport || undefined,
    implementer: table.default_implementer,
    commitTemplate: table.commit_template,
    commitAuthor: table.commit_author,
    branchPrefix: table.branch_prefix,
    record: table.record || undefined,
    trackRosters: table.track_rosters,
    signoffMs: positive(timeouts.signoff_ms),
    roundMs: positive(timeouts.round_ms),
    reviewMs: positive(timeouts.review_ms),
    implementMs: positive(timeouts.implement_ms),
    deepReasoningMs: positive(timeouts.deep_reasoning_ms),
    maxCalls: loop.max_driver_steps,
    maxWallClockMs: loop.max_wall_clock_ms,
    maxCostUsd: loop.max_cost_usd,
    maxTokens: loop.max_tokens,
  };
}
