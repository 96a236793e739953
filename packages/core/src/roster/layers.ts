import type { Config } from './toml-config.js';

/** From lowest to highest. `deck`, `local` and `local-json` are files of the repository. */
export type LayerName = 'built-in' | 'machine' | 'deck' | 'local' | 'local-json' | 'env' | 'flag';

export interface Source {
  layer: LayerName;
  file?: string;
}

export interface Layer extends Source {
  file: string;
  config: Config;
}

/** Values, each with the place that set it. */
export interface Sourced<TValues> {
  values: TValues;
  sources: Partial<Record<keyof TValues, Source>>;
}

/** Merges field by field, later over earlier. Lists and maps are replaced whole; `""` sets nothing. */
export function merge<TValues extends object>(
  ...parts: readonly Sourced<Partial<TValues>>[]
): Sourced<Partial<TValues>> {
  const merged: Sourced<Partial<TValues>> = { values: {}, sources: {} };
  for (const { values, sources } of parts) {
    for (const key of Object.keys(values) as (keyof TValues)[]) {
      if (values[key] === undefined || values[key] === '') continue;
      merged.values[key] = values[key];
      merged.sources[key] = sources[key];
    }
  }
  return merged;
}

/** These values, all set in one place. */
export function setBy<TValues extends object>(
  { layer, file }: Source,
  values: TValues,
): Sourced<TValues> {
  const sources = Object.keys(values).map((key) => [key, { layer, file }] as const);
  return { values, sources: Object.fromEntries(sources) as Sourced<TValues>['sources'] };
}

/** One part of the configuration, merged through all layers. */
export function layered<TValues extends object>(
  layers: readonly Layer[],
  pick: (config: Config) => TValues | undefined,
): Sourced<Partial<TValues>> {
  return merge<TValues>(
    ...layers.map((layer) => setBy<Partial<TValues>>(layer, pick(layer.config) ?? {})),
  );
}

export function isFromRepository({ layer }: Source): boolean {
  return layer === 'deck' || layer === 'local' || layer === 'local-json';
}
