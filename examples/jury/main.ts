import { jury } from './protocol.js';

// Two scripted jurors. A function's name is its id.
const believer = () => ({ holds: true, reason: 'The trace shows two writers.' });
const sceptic = ({ prompt }: { prompt: string }) =>
  prompt.includes('two writers') ? believer() : { holds: false, reason: 'I see no proof.' };

const input = { claim: 'The flaky test is a race.', jurors: ['believer', 'sceptic'] };
const result = await jury({ input, agents: [believer, sceptic] });
if (result.status === 'paused') throw new Error(result.pause.message);
console.log(`The scripted jury: ${result.output.verdict} in round ${result.output.rounds}.`);
