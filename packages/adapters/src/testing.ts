// `plenum/testing`: scripted agents, adapters in memory, and the contracts of the ports.

export { scriptedParticipant } from './testing/parley-participant.js';
export type { ParleyMove, ParleyScript } from './testing/parley-participant.js';
export { parleyReply, type ParleyStance } from './testing/parley-replies.js';
export { scriptedPanelist, type PanelMove, type PanelScript } from './testing/scripted-panelist.js';
export { scriptedPeer, type DecideMove, type DecideScript } from './testing/scripted-peer.js';
export {
  scriptedReviewer,
  type ReviewMove,
  type ReviewScript,
} from './testing/scripted-reviewer.js';
export { scriptedSeat, type CouncilMove, type CouncilScript } from './testing/scripted-seat.js';

export { memoryJournal, memoryStore } from '@plenum/core';
export { memoryCodebase } from './testing/memory-codebase.js';
export type { MemoryCodebase, MemoryCodebaseOptions } from './testing/memory-codebase.js';
export { memoryTransport, type MemoryTransport } from './testing/memory-transport.js';

export { journalContract, type JournalMaker } from './testing/journal-contract.js';
export { launcherContract, type LauncherMaker } from './testing/launcher-contract.js';
export { storeContract, type StoreMaker } from './testing/store-contract.js';
export { transportContract } from './testing/transport-contract.js';
export type { ContractCase, DeckMaker } from './testing/transport-contract.js';
