import type { Flag } from './run-flags.js';

/** What commander makes of a table of flags, which must be `as const`. */
export type FlagsOf<TFlags extends readonly Flag[]> = {
  [TFlag in TFlags[number] as NameOf<TFlag[0]>]?: ValueOf<TFlag[0], TFlag[2]>;
};

/** `--max-depth <n>` is `maxDepth`, and `--no-ping` is `ping`. */
type NameOf<TUsage> = TUsage extends `${infer TFlag} ${string}`
  ? NameOf<TFlag>
  : TUsage extends `--${infer TName}`
    ? CamelCase<TName extends `no-${infer TNegated}` ? TNegated : TName>
    : never;

type CamelCase<TName> = TName extends `${infer TFirst}-${infer TRest}`
  ? `${TFirst}${Capitalize<CamelCase<TRest>>}`
  : TName;

type ValueOf<TUsage, TDetails> = TDetails extends { parse: (...args: never) => infer TValue }
  ? TValue
  : TDetails extends { choices: readonly (infer TChoice)[] }
    ? TChoice
    : TUsage extends `${string}<${string}>`
      ? string
      : boolean;
