import type { AgentSpec } from './agent-spec.js';

const EFFORT_FLAGS = ['--effort', '--reasoning', '--reasoning-effort', '--thinking', '--variant'];

/** The model, the effort and the write mode that a launch's arguments show, as far as they do. */
export function readArguments(args: readonly string[], { builtIn, values }: AgentSpec) {
  const words = args.flatMap((arg) => /^(--[\w-]+)=(.*)$/.exec(arg)?.slice(1) ?? arg);
  const modes = values.writeArgs?.length ? [values.writeArgs] : (builtIn?.writeFlags ?? []);
  // In a program that we do not know, `-m` may mean anything.
  const modelFlags = builtIn ? ['--model', '-m', '--mdl'] : ['--model'];
  return {
    model: passedValue(words, values.model, modelFlags),
    effort: passedValue(words, values.effort, EFFORT_FLAGS),
    /** Whether it is known to write its file without asking. */
    autonomous: modes.some((mode) => holdsSequence(args, mode) || holdsSequence(words, mode)),
  };
}

/** Whether `args` holds all of `sequence`, in order and with nothing in between. */
export function holdsSequence(args: readonly string[], sequence: readonly string[]): boolean {
  const startsAt = (start: number) => sequence.every((arg, index) => args[start + index] === arg);
  return sequence.length === 0 || args.some((_, start) => startsAt(start));
}

/** The value that the arguments pass: the configured one if it appears, or else that of a flag. */
function passedValue(words: readonly string[], configured: string | undefined, flags: string[]) {
  // A setting may also be passed as `key="value"`.
  const forms = (value: string) => [`=${value}`, `="${value}"`];
  const holds = (word: string, value: string) =>
    word === value || forms(value).some((form) => word.endsWith(form));
  if (configured && words.some((word) => holds(word, configured))) return configured;
  return words.findLast((word, at) => flags.includes(words[at - 1] ?? '') && /^[^-{]/.test(word));
}
