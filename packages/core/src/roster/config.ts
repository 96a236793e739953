export const SPEEDS = ['fast', 'balanced', 'deep', 'review'] as const;

export type PromptMode = 'stdin' | 'arg' | 'argv' | `flag:${string}`;

/** A timeout of zero or less counts as not set, and so overrides nothing. */
export function positive(milliseconds: number | undefined): number | undefined {
  return milliseconds !== undefined && milliseconds > 0 ? milliseconds : undefined;
}

/**
 * The arguments for a headless run. A `template` is the whole list. To an `assembled` list, Plenum
 * adds the flags and the prompt.
 */
export function headless(contract: 'template' | 'assembled', args?: readonly string[]) {
  return args && { contract, args };
}

export function mapTable<TIn, TOut>(
  table: Readonly<Record<string, TIn>> | undefined,
  convert: (entry: TIn, name: string) => TOut,
): Map<string, TOut> {
  return new Map(Object.entries(table ?? {}).map(([name, entry]) => [name, convert(entry, name)]));
}
