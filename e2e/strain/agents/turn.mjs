// What the scripted agents in this folder share. Each call is noted in `$HOME/calls`.
import fs from 'node:fs';

const { HOME, PLENUM_TURN } = process.env;
const { parleyReply } = await import(`${HOME}/replies.mjs`);

export const turn = JSON.parse(fs.readFileSync(PLENUM_TURN, 'utf8'));
const { agent, kind, attempt, problems, data } = turn;
const call = { agent, kind, attempt, problems, slug: data.slug };
fs.appendFileSync(`${HOME}/calls`, `${JSON.stringify(call)}\n`);

/** Once the test has made this file, every agent behaves. */
export const mended = fs.existsSync(`${HOME}/mended`);

/** Lets the test see whether these processes outlive Plenum. */
export function register(...pids) {
  fs.appendFileSync(`${HOME}/pids`, pids.map((pid) => `${pid}\n`).join(''));
}

export function hang() {
  setInterval(() => undefined, 1000);
}

/** A valid reply to this turn, of any protocol. */
export function reply(says = `Words of ${agent} on ${data.slug}.`, author = agent) {
  if (kind === 'ping') return 'PONG';
  if (turn.protocol === 'parley') return parleyReply({ ...turn, agent: author }, { says });
  return JSON.stringify(turn.protocol === 'council' ? councilReply(says) : decideReply(says));
}

export function deliver(text = reply()) {
  if (kind === 'implement') fs.writeFileSync(`${data.slug} café.txt`, `${data.slug}\n`);
  if (turn.output === null) process.stdout.write(text);
  else if (/signoff|fix-up/.test(kind)) fs.appendFileSync(turn.output, `\n${text}`);
  else fs.writeFileSync(turn.output, text);
}

function councilReply(says) {
  const { items = [], points = [] } = data;
  if (kind === 'position')
    return { summary: 'Yes.', position: says, concerns: [], suggestions: [] };
  if (kind === 'vote') {
    const votes = items.map(({ id }) => ({ item: id, vote: 'agree' }));
    return { summary: 'Yes.', votes, concerns: [] };
  }
  const from = [...items, ...points].map(({ id }) => id);
  return { agreements: [{ text: 'Do it.', from }], disagreements: [], proposals: [] };
}

function decideReply(says) {
  const text = `## Recommendation\n\nA.\n\n## Reasoning\n\n${says}\n\n## Alternatives\n\nB.\n`;
  if (kind === 'synthesis') {
    return {
      synthesized_artifact: text,
      synthesis_reasoning: 'Yes.',
      unresolved_disagreements: [],
    };
  }
  return data.current
    ? { verdict: 'CONVERGED', reasoning: 'Yes.', concerns: [] }
    : { verdict: 'REVISE', reasoning: 'Yes.', proposed_artifact: text, concerns: [] };
}
