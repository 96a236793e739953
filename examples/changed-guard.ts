// A council in which a concern is minuted but blocks nothing. Every seat must still agree with
// every item, and the prompts and validators are the real ones. The agent is scripted.
import { council } from 'plenum';
import { scriptedSeat } from 'plenum/testing';

const briskCouncil = council.with({
  name: 'brisk-council',
  machine: council.machine.provide({ guards: { noConcernRaised: () => true } }),
});

const agent = scriptedSeat('scripted', ({ kind, id }) =>
  kind === 'vote' && id.includes('qa-engineer') ? { objection: 'Nobody is on call.' } : {},
);

const result = await briskCouncil({ topic: 'Do we ship on Friday?', agents: [agent] });
if (result.status === 'paused') throw new Error(result.pause.message);
console.log(`Passed in round ${result.rounds}: ${result.decisions.join(' ')}`);
for (const objection of result.dissent ?? []) console.log(`Still standing: ${objection}`);
