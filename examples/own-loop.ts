// A whole council in a loop of your own. You keep the actor and call the model. The referee gives
// the real prompts, judges each reply with the real validator, and returns the fact to send.
import { council } from 'plenum';
import { manualAgent, type Turn } from 'plenum/adapters';
import { scriptedSeat } from 'plenum/testing';
import { createActor } from 'xstate';

// Put your own model call here. This one is scripted, and its first reply is invalid on purpose.
let replies = 0;
const { launcher } = scriptedSeat('scripted', () => (++replies === 1 ? { reply: 'Yes!' } : {}));
async function ask({ prompt, ...turn }: Turn & { prompt: string }): Promise<string> {
  return (await launcher.launch({ turn, prompt, access: 'none', timeoutMs: 60_000 })).text;
}

const referee = await council.referee({
  topic: 'Do we ship on Friday?',
  agents: [manualAgent('mine')],
  maxRounds: 5,
});
const actor = createActor(council.machine, { input: referee.input }).start();

// No budget stops a loop of your own, so it needs a limit of its own.
while (actor.getSnapshot().status === 'active' && replies < 50) {
  for (const task of council.pending(actor.getSnapshot())) {
    if (task.type === 'question') throw new Error(`A person must answer: ${task.text}`);
    const fact =
      task.type === 'turn'
        ? await referee.judge(task, await ask(await referee.prompt(task)))
        : await referee.perform(task);
    // The turn is still owed, and its next prompt says what to mend.
    if (fact.type === 'turn.failed') console.log(`Sent back: ${fact.failure.message}`);
    actor.send(fact);
  }
}

const result = await referee.result();
console.log(`${result.status} after ${result.usage.calls} scripted replies.`);
