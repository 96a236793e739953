// The part of `plenum/testing` that needs nothing of Node's.
export { memoryJournal, memoryStore } from '@plenum/core';
export { memoryCodebase } from '../testing/memory-codebase.js';
export { parleyReply } from '../testing/parley-replies.js';
export { scriptedPanelist } from '../testing/scripted-panelist.js';
export { scriptedPeer } from '../testing/scripted-peer.js';
export { scriptedReviewer } from '../testing/scripted-reviewer.js';
export { scriptedSeat } from '../testing/scripted-seat.js';
