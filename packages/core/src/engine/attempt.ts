import { present, type Briefing, type Repair } from './briefing.js';
import { messageOf, PlenumError } from './errors.js';
import type { TurnName } from './events.js';
import { imagesFor } from './images.js';
import { collect, messageDelivery } from './judge-reply.js';
import type { LaunchRequest, LaunchResult, Launcher } from './launcher.js';
import { openLive } from './live.js';
import type { Run } from './run.js';
import type { TurnTask } from './task.js';
import { DEFAULT_TIMEOUT_MS } from './turn-definition.js';

/** Calls an agent once, in a clean workspace if it needs one, and collects its reply. */
export async function attemptTurn(run: Run, briefing: Briefing, repair: Repair) {
  const { agent, task, spec, timeoutMs } = briefing;
  const lease = await borrowWorkspace(run, briefing);
  try {
    const { turn, prompt } = present(briefing, repair, lease);
    const images = await imagesFor(run, agent);
    const transcript = await run.transcripts?.open(turn, prompt);
    const live = openLive(run, nameOfTurn(task, repair.attempt));
    const result = await launch(agent.launcher, {
      turn,
      prompt,
      ...(images.length > 0 && { images }),
      access: spec.access ?? (spec.view ? 'read' : 'none'),
      cwd: lease?.dir,
      timeoutMs: timeoutMs ?? spec.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      preferFast: spec.preferFast,
      ...(run.allowNetwork === true && { allowNetwork: true }),
      signal: run.signal,
      onOutput: transcript && ((stream, text) => transcript.write(stream, text)),
      ...(live && { live }),
    });
    live?.close();
    const delivery = lease ? await collect(spec, lease, result.text) : messageDelivery(result.text);
    await transcript?.close(delivery.text);
    return { result, delivery, warnings: [...(result.warnings ?? []), ...(lease?.warnings ?? [])] };
  } finally {
    await lease?.release();
  }
}

/** The fields that identify an attempt in events. */
export function nameOfTurn({ id, agent, kind, round, role }: TurnTask, attempt: number): TurnName {
  return { turn: id, agent, kind, round, attempt, ...(role ? { role } : {}) };
}

async function borrowWorkspace({ workspace }: Run, { agent, spec }: Briefing) {
  if (agent.launcher.delivery !== 'workspace') return undefined;
  if (workspace) return workspace.lend(agent.id, spec.view ?? { source: { type: 'empty' } });
  throw new PlenumError('NO_WORKSPACE', `${agent.id} works among files, but the run lends none.`, {
    next: 'Give the run a workspace.',
  });
}

/** Turns a launcher's exception into a failure, so that the other turns go on. */
async function launch(launcher: Launcher, request: LaunchRequest): Promise<LaunchResult> {
  try {
    return await launcher.launch(request);
  } catch (error) {
    const code = request.signal?.aborted ? 'INTERRUPTED' : 'PROVIDER_EXIT';
    return { text: '', failure: { code, message: messageOf(error) } };
  }
}
