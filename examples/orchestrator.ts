// Your own loop around a machine, with no Node module in sight. The machine says what is owed and
// counts the votes. Prompts, validation and storage are yours; here the replies are scripted.
// To keep the real prompts and validators, see own-loop.ts.
import { councilMachine, pending } from 'plenum/machines';
import type { CouncilEvent, CouncilSnapshot, Task } from 'plenum/machines';
import { initialTransition, transition } from 'xstate';

const seats = ['operator', 'treasurer'].map((id) => ({ id, title: id, lens: id, agent: id }));

/** Does one task, and says what happened. Texts stay with you: the machine gets their keys. */
function perform(task: Task, { context }: CouncilSnapshot): CouncilEvent {
  const fact = { task: task.id, at: new Date().toISOString() };
  if (task.type === 'publish') return { type: 'published', ...fact };
  if (task.type !== 'turn') throw new Error(`A person must answer ${task.id}.`);

  const { agent, round } = task;
  const key = `${agent}-${round}`;
  const turn = { type: 'turn.accepted', ...fact, agent, round, attempt: 1, reply: key } as const;
  if (task.kind === 'merge') {
    return { ...turn, kind: 'merge', value: { hash: key, round, items: ['use-a-queue'] } };
  }
  const objects = agent === 'treasurer' && round === 2;
  const agreed = objects ? [] : (context.document?.items ?? []);
  const value = { statement: key, agreed, objections: Number(objects), heard: 0 };
  return { ...turn, kind: task.kind === 'vote' ? 'vote' : 'position', value };
}

let [snapshot] = initialTransition(councilMachine, { seats, facilitator: 'clerk', maxRounds: 5 });
while (snapshot.status === 'active') {
  const owed = pending(snapshot);
  console.log(`Round ${snapshot.context.round}, ${[...snapshot.tags].join()}: ${owed.length} owed`);
  for (const task of owed)
    [snapshot] = transition(councilMachine, snapshot, perform(task, snapshot));
}
console.log(`Scripted consensus in round ${snapshot.context.round}.`);
