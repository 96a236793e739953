export { memoryJournal } from './stores/memory-journal.js';
