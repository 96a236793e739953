export { memoryJournal } from './stores/memory-journal.js';
export { gitRoot } from './system/git-repository.js';
export { scratchDir } from './system/scratch.js';
export { localDirTransport, type LocalDirOptions } from './transports/local-dir.js';
