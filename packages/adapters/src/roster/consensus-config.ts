import { existsSync } from 'node:fs';
import path from 'node:path';
import { schemaOf, UsageError } from '@plenum/core';
import type { Env } from '../system/process.js';
import { parseJson5, readConfigText } from './config-files.js';
import schema, { type Shape } from './consensus-config.generated.js';
import { homeOf } from './places.js';

type Defaults = NonNullable<Shape['defaults']>;
type WrittenAgent = NonNullable<Defaults['peers']>[number];
export type ConfiguredAgent = ReturnType<typeof tidy>;

/** Each key from the nearest `.consensus/config.json`, or else from the user's own file. */
export async function loadConsensusConfig(cwd: string, env: Env) {
  const configHome = env.XDG_CONFIG_HOME || path.join(homeOf(env), '.config');
  const project = await read(nearest(path.resolve(cwd)));
  const user = await read(path.join(configHome, 'consensus', 'config.json'));
  const synthesizer = project?.roles?.synthesizer ?? user?.roles?.synthesizer;
  return {
    peers: (project?.peers ?? user?.peers)?.map(tidy),
    synthesizer: synthesizer && tidy(synthesizer),
  };
}

/** A blank or `null` value leaves the choice to the agent. */
function tidy({ provider, model, effort }: WrittenAgent) {
  return {
    provider: provider.trim(),
    model: model?.trim() || undefined,
    effort: effort?.trim().toLowerCase() || undefined,
  };
}

function nearest(dir: string): string | undefined {
  const file = path.join(dir, '.consensus', 'config.json');
  if (existsSync(file)) return file;
  return path.dirname(dir) === dir ? undefined : nearest(path.dirname(dir));
}

async function read(file: string | undefined): Promise<Defaults | undefined> {
  const text = file && readConfigText(file);
  if (file === undefined || text === undefined) return undefined;
  const checked = schemaOf<Shape>(schema).check(await parseJson5(text, file));
  if (checked.ok) return checked.value.defaults;
  throw new UsageError('INVALID_CONFIG', `${file}: ${checked.problems.join(' ')}`, {
    next: 'Write it as {"defaults": {"peers": [{"provider": "claude"}, {"provider": "codex"}]}}.',
  });
}
