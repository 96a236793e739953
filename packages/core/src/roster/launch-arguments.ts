import type { AgentSpec } from './agent-spec.js';

const EFFORT_FLAGS = ['--effort', '--reasoning', '--reasoning-effort', '--thinking', '--variant'];

/** Reads the arguments that a launch would pass. Whatever they do not show is unknown, or no. */
export function readArguments(args: readonly string[], { builtIn, values }: AgentSpec) {
  const words = args.flatMap((arg) => /^(--[\w-]+)=(.*)$/.exec(arg)?.slice(1) ?? arg);
  const modes = values.writeArgs?.length ? [values.writeArgs] : (builtIn?.writeFlags ?? []);
  // In a program that we do not know, `-m` may mean anything.
  const modelFlags = builtIn ? ['--model', '-m', '--mdl'] : ['--model'];
  return {
    model: carried(words, values.model, modelFlags),
    effort: carried(words, values.effort, EFFORT_FLAGS),
    /** Whether it is known to write its file without asking. */
    autonomous: modes.some((mode) => holdsSequence(args, mode) || holdsSequence(words, mode)),
  };
}

export function holdsSequence(args: readonly string[], sequence: readonly string[]): boolean {
  const startsAt = (start: number) => sequence.every((arg, index) => args[start + index] === arg);
  return sequence.length === 0 || args.some((_, start) => startsAt(start));
}

function carried(words: readonly string[], configured: string | undefined, flags: string[]) {
  // A setting may also travel as `key="value"`.
  const forms = (value: string) => [`=${value}`, `="${value}"`];
  const holds = (word: string, value: string) =>
    word === value || forms(value).some((form) => word.endsWith(form));
  if (configured && words.some((word) => holds(word, configured))) return configured;
  return words.findLast((word, at) => flags.includes(words[at - 1] ?? '') && /^[^-{]/.test(word));
}
