export { memoryCodebase, type MemoryCodebase } from './testing/memory-codebase.js';
export { memoryTransport, type MemoryTransport } from './testing/memory-transport.js';
export {
  transportContract,
  type ContractCase,
  type DeckMaker,
} from './testing/transport-contract.js';
export {
  scriptedParticipant,
  type ParleyMove,
  type ParleyScript,
} from './testing/parley-participant.js';
export { parleyReply, type ParleyStance } from './testing/parley-replies.js';
