import path from 'node:path';
import { isObject } from '@plenum/core';
import type { Env } from '../system/process.js';
import { parseJson, parseToml, readConfigText } from './config-files.js';
import { homeOf } from './places.js';

/** What a CLI takes from its own settings, and the files that say so. */
export interface OwnSettings {
  model?: string;
  effort?: string;
  files: string[];
}

/** For the CLIs that have no flag for a model or an effort. A file that cannot be read says nothing. */
export async function ownSettings(
  adapter: string,
  model: string | undefined,
  env: Env,
): Promise<OwnSettings | undefined> {
  const home = homeOf(env);
  if (adapter === 'kimi') {
    const file = path.join(home, '.kimi-code/config.toml');
    const thinking = at(await read(file), 'thinking');
    const effort = at(thinking, 'enabled') === false ? undefined : text(at(thinking, 'effort'));
    return { effort, files: [file] };
  }
  if (adapter === 'zcode') {
    const [main, catalogue] = [
      path.join(home, '.zcode/cli/config.json'),
      path.join(home, '.zcode/v2/config.json'),
    ];
    const own = text(at(await read(main), 'model', 'main'));
    const effort = text(at(modelEntry(await read(catalogue), own), 'reasoning', 'defaultVariant'));
    return { model: own, effort, files: [main, catalogue] };
  }
  if (adapter !== 'opencode') return undefined;
  for (const name of ['opencode.jsonc', 'opencode.json']) {
    const file = path.join(env.XDG_CONFIG_HOME || path.join(home, '.config'), 'opencode', name);
    const effort = text(at(modelEntry(await read(file), model), 'options', 'reasoningEffort'));
    if (effort) return { effort, files: [file] };
  }
  return undefined;
}

/** The entry for `provider/name` under any `provider.*.models`. */
function modelEntry(settings: unknown, model = ''): unknown {
  const reference = `/${model.toLowerCase()}`;
  const models = entries(at(settings, 'provider')).flatMap(([, entry]) =>
    entries(at(entry, 'models')),
  );
  return models.find(([name]) => reference.endsWith(`/${name.toLowerCase()}`))?.[1];
}

async function read(file: string): Promise<unknown> {
  try {
    return await (file.endsWith('.toml') ? parseToml : parseJson)(readConfigText(file) ?? '', file);
  } catch {
    return undefined;
  }
}

function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => (isObject(inner) ? inner[key] : undefined), value);
}

function entries(value: unknown): [string, unknown][] {
  return isObject(value) ? Object.entries(value) : [];
}

function text(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}
