import { accepted, byteLength, compileSchema, LIMITS, readJsonReply } from '@plenum/core';
import { rejected, shellWord, withoutReasoning } from '@plenum/core';
import type { Checked, LaunchResult, Turn } from '@plenum/core';
import type { Env } from '../../system/process.js';
import type { TurnFolder } from './turn-folder.js';

// An agent may check and hand in its reply during its turn, with `plenum submit`.

const SUBMISSION = 'submission.json';

/** The variables that tell an agent how to submit. A turn whose reply is a file gets none. */
export function submitVariables(turn: Turn, folder: TurnFolder, env: Env): Record<string, string> {
  if (turn.output !== null) return {};
  const program = env.PLENUM_BIN ? [process.execPath, env.PLENUM_BIN].map(shellWord) : ['plenum'];
  const schema = turn.schema && folder.write('submit-schema.json', JSON.stringify(turn.schema));
  return {
    CONSENSUS_SUBMIT_COMMAND: `${program.join(' ')} submit --json -`,
    CONSENSUS_SUBMIT_FILE: folder.fill(`{tempdir}/${SUBMISSION}`),
    CONSENSUS_SUBMIT_MAX_BYTES: String(LIMITS.replyBytes),
    ...(schema && { CONSENSUS_SUBMIT_SCHEMA: schema }),
  };
}

/** Uses the agent's submission in place of its final message, if there is a valid one. */
export async function preferSubmission(
  result: LaunchResult,
  turn: Turn,
  folder: TurnFolder,
): Promise<LaunchResult> {
  if (turn.output !== null) return result;
  // The agent can write the file itself, so it is checked again.
  const checked = await checkSubmission(folder.read(SUBMISSION), turn.schema);
  return checked.ok ? { ...result, text: checked.value, submitted: true } : result;
}

/** Checks a reply's size and shape. The value is the text to hand in. */
export async function checkSubmission(
  text: string,
  json: Turn['schema'],
  maxBytes: number = LIMITS.replyBytes,
): Promise<Checked<string>> {
  if (text.trim() === '') return rejected('The reply is empty.');
  if (byteLength(text) > maxBytes) return rejected(`The reply is larger than ${maxBytes} bytes.`);
  if (!json) return withoutReasoning(text);
  const checked = readJsonReply(text, await compileSchema(json));
  return checked.ok ? accepted(JSON.stringify(checked.value)) : checked;
}
