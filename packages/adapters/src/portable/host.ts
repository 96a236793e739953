import type { Host } from '@plenum/core/api';
import { modelAgent } from '../launchers/model-api/model-agent.js';

/** The default host outside Node. It keeps a run in memory or in its `journal`, and has no files. */
export const memoryHost: Host = {
  name: 'memory',
  models: (id, model) => modelAgent(id, model),
};
