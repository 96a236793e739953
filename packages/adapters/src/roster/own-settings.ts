import path from 'node:path';
import type { AgentSpec } from '@plenum/core';
import { entriesAt, listAt, textAt, valueAt } from '../launchers/presets/json-output.js';
import { parseJson5, parseToml, readConfigText } from './config-files.js';
import { homeOf, type Project } from './places.js';
import { effectiveOf } from './program-settings.js';

/** What a CLI takes from its own settings, and the files that say so. */
interface OwnSettings {
  model?: string;
  effort?: string;
  files: string[];
}

/**
 * Reads the settings of a CLI that has no flag for the model or effort. Unreadable files are
 * skipped.
 */
export async function ownSettingsOf(
  spec: AgentSpec,
  { env }: Project,
): Promise<OwnSettings | undefined> {
  const { adapter } = spec;
  const home = homeOf(env);
  if (adapter === 'kimi') {
    const file = path.join(home, '.kimi-code/config.toml');
    const thinking = valueAt(await read(file), 'thinking');
    const effort =
      valueAt(thinking, 'enabled') === false ? undefined : settingAt(thinking, 'effort');
    return { effort, files: [file] };
  }
  if (adapter === 'zcode') {
    const main = path.join(home, '.zcode/cli/config.json');
    const catalogue = path.join(home, '.zcode/v2/config.json');
    const own = settingAt(await read(main), 'model.main');
    const effort = settingAt(modelEntry(await read(catalogue), own), 'reasoning.defaultVariant');
    return { model: own, effort, files: [main, catalogue] };
  }
  if (adapter !== 'opencode') return undefined;
  const { model } = effectiveOf(spec);
  for (const name of ['opencode.jsonc', 'opencode.json']) {
    const file = path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'opencode', name);
    const effort = settingAt(modelEntry(await read(file), model), 'options.reasoningEffort');
    if (effort) return { effort, files: [file] };
  }
  return undefined;
}

/** The model in opencode's own settings, and those that its user picked there, latest first. */
export async function opencodeChoices({ root, env }: Project) {
  const home = homeOf(env);
  const global = path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'opencode');
  const state = path.join(env.XDG_STATE_HOME || path.join(home, '.local/state'), 'opencode');
  const within = (dir: string) =>
    ['opencode.jsonc', 'opencode.json'].map((name) => path.join(dir, name));
  const files = [
    ...within(root),
    ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
    ...within(global),
  ];
  const inline = await parseJson5(env.OPENCODE_CONFIG_CONTENT || '{}', '').catch(() => undefined);
  const settings = [inline, ...(await Promise.all(files.map(read)))];
  const recent = listAt(await read(path.join(state, 'model.json')), 'recent');
  return {
    model: settings.map((it) => settingAt(it, 'model')).find(Boolean),
    recent: recent.map((it) => [settingAt(it, 'providerID'), settingAt(it, 'modelID')].join('/')),
  };
}

/** Whether Codex is set to a provider of the user's own, for which it needs no login. */
export async function hasOwnCodexProvider({ env }: Project): Promise<boolean> {
  const file = path.join(env.CODEX_HOME || path.join(homeOf(env), '.codex'), 'config.toml');
  return (settingAt(await read(file), 'model_provider') ?? 'openai') !== 'openai';
}

/** The entry for `provider/name` under any `provider.*.models`. */
function modelEntry(settings: unknown, model = ''): unknown {
  const reference = `/${model.toLowerCase()}`;
  const models = entriesAt(settings, 'provider').flatMap(([, entry]) => entriesAt(entry, 'models'));
  return models.find(([name]) => reference.endsWith(`/${name.toLowerCase()}`))?.[1];
}

async function read(file: string): Promise<unknown> {
  try {
    return await (file.endsWith('.toml') ? parseToml : parseJson5)(
      readConfigText(file) ?? '',
      file,
    );
  } catch {
    return undefined;
  }
}

/** An empty setting counts as none. */
function settingAt(settings: unknown, keys: string): string | undefined {
  return textAt(settings, keys) || undefined;
}
