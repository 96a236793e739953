/**
 * - `stdin`: piped to the program.
 * - `arg` or `argv`: in place of `{prompt}`, or else as the last argument.
 * - `flag:NAME`: last, as the value of that flag.
 */
export type PromptMode = 'stdin' | 'arg' | 'argv' | `flag:${string}`;

export interface Choices {
  /** `cli-default`, like no value, leaves the choice to the program. */
  model?: string;
  effort?: string;
  profile?: string;
}

/**
 * The program's flags for the choices. Each is appended with its value, unless the arguments have
 * it.
 */
export interface ChoiceFlags {
  modelFlag?: string;
  effortFlag?: string;
  profileFlag?: string;
}

const CHOICES = ['model', 'effort', 'profile'] as const;
const KNOWN_FLAGS: Record<keyof Choices, readonly string[]> = {
  model: ['--model', '-m', '--mdl'],
  effort: ['--effort', '--reasoning', '--reasoning-effort', '--thinking'],
  profile: [],
};

/** The value, or `undefined` if it leaves the choice to the program. */
export function chosen(value: string | undefined): string | undefined {
  return value === '' || value === 'cli-default' ? undefined : value;
}

/** Fills in the model, effort and profile, and places `{prompt}`. Each turn fills in the rest. */
export function bindArguments(
  template: readonly string[],
  options: Choices & ChoiceFlags & { promptMode?: PromptMode },
): string[] {
  const bound = CHOICES.reduce(
    (args, name) => bindChoice(args, name, chosen(options[name]), options[`${name}Flag`]),
    [...template],
  );
  const { promptMode = 'stdin' } = options;
  if (promptMode === 'stdin' || bound.some((arg) => /\{prompt(?:_path)?\}/.test(arg))) return bound;
  if (!promptMode.startsWith('flag:')) return [...bound, '{prompt}'];
  const flag = promptMode.slice('flag:'.length);
  return [...bound.filter((arg) => arg !== flag), flag, '{prompt}'];
}

function bindChoice(args: string[], name: keyof Choices, value?: string, flag?: string): string[] {
  const placeholder = `{${name}}`;
  const holds = (arg: string | undefined) => arg?.includes(placeholder) === true;
  if (value === undefined) {
    const isItsFlag = (arg: string, next = '') => isFlag(arg) && holds(next) && !isFlag(next);
    return args.filter((arg, index) => !holds(arg) && !isItsFlag(arg, args[index + 1]));
  }
  if (args.some(holds)) return args.map((arg) => arg.replaceAll(placeholder, () => value));

  // The last such flag, since an earlier one may be an interpreter's, as in `python -m agent`.
  const flags = flag ? [flag] : KNOWN_FLAGS[name];
  const at = args.findLastIndex((arg) => flags.includes(arg));
  const literal = args[at + 1];
  const isLiteral = at >= 0 && literal !== undefined && !isFlag(literal) && literal !== '{prompt}';
  const isModule = at === 0 && args[0] === '-m' && !flag;
  if (isLiteral && !isModule) return args.with(at + 1, value);
  return flag ? [...args, flag, value] : args;
}

function isFlag(arg: string): boolean {
  return arg.startsWith('-');
}
