import { initialTransition, transition } from 'xstate';
import { council } from '../../dist/lib/plenum.js';
import { sha256 } from '../../dist/lib/text.js';

/**
 * The council's own machine, prompts and validators, as steps for another engine. A step returns
 * what Plenum would store for it. It does less than Plenum does: a reply is only parsed, no round
 * is summed up, and nothing is read back from the engine's state.
 */
export async function councilSteps(options) {
  const { input, agents, texts: given } = await council.prepare(options);
  const known = new Map(given.map((text) => [sha256(text), text]));
  const facts = [];
  let [snapshot] = initialTransition(council.machine, input);
  let owed = council.pending(snapshot);

  function hear(fact) {
    facts.push(fact);
    [snapshot] = transition(council.machine, snapshot, fact);
  }

  async function take(task) {
    const written = [];
    async function put(text) {
      const hash = sha256(text);
      known.set(hash, text);
      written.push(text);
      return hash;
    }
    const texts = { put, get: async (hash) => known.get(hash) };
    const scope = { snapshot, context: snapshot.context, facts, texts, ports: { input } };
    const { prompt, data, accept } = await council.turns[task.kind](task, scope, 'reply');
    const { text } = await agents[0].launcher.launch({
      prompt,
      turn: { ...task, data },
      signal: new AbortController().signal,
    });
    const { value } = await accept({ text, json: JSON.parse(text), sentBack: [] });
    const { id, kind, agent, round } = task;
    const fact = { type: 'turn.accepted', task: id, kind, agent, round, value };
    fact.reply = await put(text);
    hear(fact);
    return { fact, written };
  }

  return {
    seat: (_round, index) => take(owed[index]),
    async merge() {
      const [task] = council.pending(snapshot);
      const stored = task.type === 'turn' ? await take(task) : null;
      hear({ type: 'published', task: council.pending(snapshot)[0].id });
      owed = council.pending(snapshot);
      return stored;
    },
  };
}
