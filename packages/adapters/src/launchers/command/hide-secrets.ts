import { scrubSecrets, type LaunchRequest, type LaunchResult } from '@plenum/core';
import { scrubbingWriter } from '../../system/scrubbing-writer.js';

/** Scrubs this agent's own secrets from its reply, log and failure. The run does not know them. */
export async function hidingSecrets(
  secrets: readonly string[],
  request: LaunchRequest,
  takeTurn: (request: LaunchRequest) => Promise<LaunchResult>,
): Promise<LaunchResult> {
  if (secrets.length === 0) return takeTurn(request);
  request.live?.hide(secrets);
  const writer = (stream: 'stdout' | 'stderr') =>
    scrubbingWriter(secrets, (text) => request.onOutput?.(stream, text));
  const log = { stdout: writer('stdout'), stderr: writer('stderr') };
  const { text, failure, ...rest } = await takeTurn({
    ...request,
    onOutput: (stream, piece) => log[stream].write(piece),
  });
  log.stdout.end();
  log.stderr.end();
  return {
    ...rest,
    // Remove only the known secrets: a reply may have good reason to hold text that looks like a
    // key.
    text: secrets.reduce(
      (all, secret) => all.replaceAll(secret, scrubSecrets(secret, secrets)),
      text,
    ),
    failure: failure && { ...failure, message: scrubSecrets(failure.message, secrets) },
  };
}
