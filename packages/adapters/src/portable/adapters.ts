// The part of `plenum/adapters` that needs nothing of Node's.
export { functionAgent, manualAgent, memoryJournal, memoryStore } from '@plenum/core';
export { modelAgent } from '../launchers/model-api/model-agent.js';
