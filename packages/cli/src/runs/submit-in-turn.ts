import path from 'node:path';
import { checkSubmission, type Turn } from '@plenum/adapters';
import { isObject, PlenumError, UsageError } from '@plenum/adapters/library';
import { messageOf } from '@plenum/core/text';
import fs from 'fs-extra';
import type { Context } from '../shell/context.js';
import { readFileArgument } from '../shell/input.js';

interface InTurnFlags {
  turn?: string;
  schema?: string;
  out?: string;
}

export function isInTurn({ env }: Context, { schema, out }: InTurnFlags): boolean {
  return [env.PLENUM_TURN, env.CONSENSUS_SUBMIT_FILE, schema, out].some(Boolean);
}

/** Checks an agent's reply during its turn and leaves it for the launcher. Prints an envelope. */
export async function submitInTurn(
  context: Context,
  file: string,
  flags: InTurnFlags,
): Promise<void> {
  try {
    const message = await capture(context, file, flags);
    context.printJson({ ok: true, captured: true, message });
  } catch (error) {
    const isUsage = error instanceof UsageError && !isAboutTheReply(error);
    context.exitCode = isUsage ? 2 : 1;
    const next = error instanceof PlenumError && error.next ? ` ${error.next}` : '';
    context.printJson({ ok: false, captured: false, message: messageOf(error) + next });
  }
}

/** A reply that is there but empty, binary or too large is invalid, not a mistake of usage. */
export function isAboutTheReply(error: unknown): error is UsageError {
  const codes = ['INPUT_EMPTY', 'INPUT_NOT_TEXT', 'INPUT_TOO_LARGE'];
  return error instanceof UsageError && codes.includes(error.code);
}

async function capture(context: Context, file: string, flags: InTurnFlags): Promise<string> {
  const { env, cwd } = context;
  const turn = (await readObject(context, env.PLENUM_TURN, 'turn')) as Turn | undefined;
  if (turn && flags.turn !== undefined && flags.turn !== turn.id) {
    throw new UsageError('INSIDE_TURN', `During the turn ${turn.id}, no other can be handed in.`);
  }
  const out = flags.out ?? env.CONSENSUS_SUBMIT_FILE;
  if (!out) {
    const next = turn?.output ? `Write it to ${turn.output}.` : 'Give --out.';
    throw new UsageError('USAGE', 'There is no place to hand this reply in.', { next });
  }

  const schema = await readObject(context, flags.schema ?? env.CONSENSUS_SUBMIT_SCHEMA, 'schema');
  const reply = await readFileArgument(context, file, 'reply');
  const maxBytes = Number(env.CONSENSUS_SUBMIT_MAX_BYTES) || undefined;
  const checked = await checkSubmission(reply, schema ?? turn?.schema ?? null, maxBytes).catch(
    (cause: unknown) => {
      throw new UsageError('INVALID_SCHEMA', `The schema cannot be used: ${messageOf(cause)}`);
    },
  );
  if (!checked.ok) {
    throw new PlenumError('INVALID_REPLY', checked.problems.join(' '), {
      next: 'Mend that and submit again.',
    });
  }
  await fs.outputFile(path.resolve(cwd, out), checked.value);
  return 'The reply has the right shape and is handed in. You may end your turn.';
}

async function readObject({ cwd }: Context, file: string | undefined, what: string) {
  if (!file) return undefined;
  const value: unknown = await fs.readJson(path.resolve(cwd, file)).catch(() => undefined);
  if (isObject(value)) return value;
  throw new UsageError('USAGE', `The ${what} file ${file} is missing or is not a JSON object.`);
}
