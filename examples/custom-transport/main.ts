// A Parley design on a transport of your own, with scripted participants and no repository.
import { parley } from 'plenum';
import { memoryCodebase, parleyReply } from 'plenum/testing';
import { functionAgent } from 'plenum/adapters';
import { storedDeck } from './stored-deck.js';

let row: Record<string, string> = {};
const transport = storedDeck({
  load: async () => row,
  save: async (files) => void (row = files),
});

const result = await parley({
  task: 'Choose a retry policy',
  participants: ['first', 'second'].map((id) => functionAgent(id, (turn) => parleyReply(turn))),
  until: 'final',
  transport,
  codebase: memoryCodebase(),
});

console.log(`The scripted idea ${result.slug} is ${result.status}. The store holds:`);
console.log(Object.keys(row).sort().join('\n'));
