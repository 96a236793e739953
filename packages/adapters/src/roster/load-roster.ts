import path from 'node:path';
import { jsonConfig, readRosterTable, tomlConfig, UsageError } from '@plenum/core';
import type { BuiltInAdapter, Config, Layer, LayerName, Roster } from '@plenum/core';
import { PRESETS } from '../launchers/presets/index.js';
import { TRANSPORTS } from '../forges/index.js';
import { parseJson5, parseToml, readConfigText } from './config-files.js';
import { expandHome, placesOf, type Project } from './places.js';

const API_ADAPTERS = ['anthropic', 'openai', 'openrouter', 'ollama'];

export interface ProjectRoster extends Roster, Project {}

/** Reads every layer of configuration. It runs nothing. */
export async function loadRoster({ root, env }: Project): Promise<ProjectRoster> {
  const places = placesOf({ root, env });
  const table = readRosterTable(readConfigText(places.protocol) ?? '');
  const hasOwn = table.length > 0 || readConfigText(places.deck) !== undefined;
  const files: [LayerName, string][] = [
    ['machine', places.machine],
    ['deck', hasOwn ? places.deck : places.heldDeck],
    ['local', places.local],
    ['local-json', places.localJson],
  ];
  const named = env.PARLEY_HEADLESS_AGENT_CONFIG;
  if (named) files.push(['env', path.resolve(root, expandHome(named, env))]);

  const layers: Layer[] = [];
  for (const [layer, file] of files) {
    const text = readConfigText(file);
    if (text !== undefined) layers.push({ layer, file, config: await parseConfig(text, file) });
    else if (layer === 'env') {
      const message = `PARLEY_HEADLESS_AGENT_CONFIG names ${file}, which does not exist.`;
      throw new UsageError('CONFIG_NOT_FOUND', message, { next: 'Correct or unset the variable.' });
    }
  }
  return { root, env, builtIns: builtInAdapters(), layers, table };
}

export async function parseConfig(text: string, file: string): Promise<Config> {
  const isJson = /\.json[c5]?$/i.test(file) || (!/\.toml$/i.test(file) && /^\s*\{/.test(text));
  return isJson
    ? jsonConfig(await parseJson5(text, file), file)
    : tomlConfig(await parseToml(text, file), file, TRANSPORTS);
}

function builtInAdapters(): Map<string, BuiltInAdapter> {
  return new Map<string, BuiltInAdapter>([
    ...PRESETS.map(
      ({ name, commands, efforts, writeFlags }) =>
        [name, { kind: 'cli', commands, efforts, writeFlags }] as const,
    ),
    ...API_ADAPTERS.map((name) => [name, { kind: 'api' }] as const),
    ['manual', { kind: 'manual' }],
  ]);
}
