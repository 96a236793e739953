// The scripted agents: those of the released `plenum/testing`, whichever build calls them.
import fs from 'node:fs';
import path from 'node:path';
import { parleyReply, scriptedParticipant, scriptedPeer, scriptedSeat } from 'released/testing';

export const inStage = (name) => path.join(process.env.STAGE, name);

/** What the test asks of this sitting: see `stored-runs.test.js`. */
export const sitting = JSON.parse(fs.readFileSync(inStage('sitting.json'), 'utf8'));
const { story, stop = {}, habit } = sitting;

export const DIRECTION = 'Use Postgres.';
const THOUGHT = '<think>\nLet me weigh this first.\n</think>\n\n';

/** Replies that the release accepted, and that stricter rules may refuse as new input. */
const HABITS = {
  'loose findings': (text, { kind, agent }) => {
    const findings =
      agent === 'b'
        ? '#### Critical: the token is logged\n\nSee the handler.'
        : 'No issues in the tests.\n\nThe retry loop looks a little slow to me.';
    return kind === 'review' ? text.replace('Findings\n\nNone.', `Findings\n\n${findings}`) : text;
  },
  'thoughts in artifacts': (text) => text.replace('\n---\n\n', `\n---\n\n${THOUGHT}`),
  'thoughts before replies': (text) => THOUGHT + text,
  'answers inside thoughts': (text) => `<think>\n${text}\n</think>\n\nThat is my view.`,
};
const spoken = (text, turn) => HABITS[habit]?.(text, turn) ?? text;

export const isAt = (at, turn) => Object.entries(at).every(([key, value]) => turn[key] === value);

/** In an eventful idea, `b` blocks the first consensus and finds a fault in the first commit. */
function parleyMove({ turn, prompt }) {
  const blocks = story.blocks && isAt({ kind: 'signoff', agent: 'b', round: 2 }, turn);
  const finds = story.finds && isAt({ kind: 'review', agent: 'b', round: 1 }, turn);
  const asks = stop.asks && isAt({ kind: 'analysis', agent: 'b' }, turn);
  const stance = {
    verdict: blocks ? 'block' : 'accept',
    findings: finds ? ['[MAJOR] A scripted fault'] : [],
  };
  const note = '---\nblocking: yes\n---\n\n## Question\n\nWhich database?\n';
  return {
    reply: spoken(parleyReply(turn, stance), turn),
    ...(asks &&
      !prompt.includes(DIRECTION) && {
        files: { 'parley-deck/inbox/b-to-user_stored_database.md': note },
      }),
  };
}

const councilMove = (turn) =>
  isAt({ kind: 'vote', round: 2, agent: 'b' }, turn) ? { objection: 'Too soon.' } : {};

const decideMove = (turn) =>
  stop.asks && isAt({ kind: 'draft', round: 2, agent: 'b' }, turn)
    ? { impasse: 'Neither will do.' }
    : { recommends: turn.round === 1 ? `Take the way of ${turn.agent}.` : undefined };

/** Takes one turn, and notes the call first. The test counts these notes, not Plenum's. */
export async function play(request) {
  const { id, kind, agent, round, data } = request.turn;
  if (kind === 'ping') return { text: 'PONG' };
  const place = [kind, round, agent, data?.seat?.id].filter(Boolean).join(' ');
  fs.appendFileSync(inStage('calls.jsonl'), `${JSON.stringify({ id, place })}\n`);

  if (stop.fails && isAt(stop.fails, request.turn)) {
    return { text: '', failure: { code: 'PROVIDER_AUTH_REQUIRED', message: 'not logged in' } };
  }
  if (stop.kill && isAt(stop.kill, request.turn)) {
    fs.writeFileSync(inStage('in-flight'), '');
    await new Promise(() => setInterval(() => {}, 1000));
  }
  if (story.protocol === 'parley') {
    if (request.cwd === undefined) return { text: parleyMove(request).reply };
    return scriptedParticipant(agent, parleyMove).launcher.launch(request);
  }
  if (story.protocol === 'jury') return { text: spoken('{"holds":true}') };
  const { launcher } =
    story.protocol === 'council'
      ? scriptedSeat(agent, councilMove)
      : scriptedPeer(agent, decideMove);
  const result = await launcher.launch({ timeoutMs: 600_000, ...request });
  return { ...result, text: spoken(result.text) };
}
