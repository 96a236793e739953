import { warn } from '../engine/events.js';
import type { Pause } from '../engine/pause.js';
import type { Scope } from '../engine/protocol.js';
import type { RunPorts } from './definition.js';
import { hostOf } from './host.js';
import type { PreparedRun } from './prepare-run.js';

/**
 * Writes a run's documents. `onlyMissing` leaves existing files, which the user may have edited.
 */
export async function saveDocuments(
  run: PreparedRun,
  scope: Scope,
  pause?: Pause,
  onlyMissing = false,
): Promise<void> {
  const ports = run.ports as RunPorts;
  const { files } = hostOf(run.options);
  if (!files || !run.protocol.documents) return;

  for (const document of await run.protocol.documents(scope, pause)) {
    const own = document.name === undefined ? null : ports.fileOf(document.name);
    for (const file of new Set([own, document.isOutput && ports.output, document.file])) {
      if (!file) continue;
      const existing = await files.read(file);
      if (existing === document.text) continue;
      if (existing !== undefined && onlyMissing && !run.plan?.rewritesOutput) continue;
      if (existing !== undefined && file !== own && document.spares?.(existing)) {
        const instead = own === null ? '' : ` What this run has so far is in ${own}.`;
        warn(run, `${file} holds a finished result, and is kept.${instead}`);
      } else {
        await files.write(file, document.text);
      }
    }
  }
}
