#!/usr/bin/env node
// A scripted stand-in for an agent CLI. It calls no model, and answers in the output format of the
// program that it is named after. `~/script.json` has its moves, and `~/calls.jsonl` gets its calls.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { scriptedPanelist, scriptedParticipant, scriptedPeer } from 'plenum/testing';
import { scriptedReviewer, scriptedSeat } from 'plenum/testing';

const name = path.basename(process.argv[1]);
const args = process.argv.slice(2);
const atHome = (file) => path.join(process.env.HOME, file);
const print = (value) => console.log(JSON.stringify(value));

async function replyTo(prompt) {
  const turn = JSON.parse(fs.readFileSync(process.env.PLENUM_TURN, 'utf8'));
  const move = JSON.parse(fs.readFileSync(atHome('script.json'), 'utf8'))[name] ?? {};
  const call = {
    name,
    args,
    prompt,
    kind: turn.kind,
    files: fs.readdirSync('.', { recursive: true }),
  };
  const log = (more) =>
    fs.appendFileSync(atHome('calls.jsonl'), `${JSON.stringify({ ...call, ...more })}\n`);
  const text = await play(turn, prompt, move);
  if (move.submitsWith === undefined) {
    log({});
    return text;
  }
  const cwd = fs.mkdtempSync(atHome('reply-'));
  fs.writeFileSync(path.join(cwd, 'reply.json'), text);
  const { status, stdout } = spawnSync('sh', ['-c', move.submitsWith], { cwd, encoding: 'utf8' });
  log({ submission: { status, stdout } });
  return 'A scripted last word, which is no valid reply.';
}

async function play(turn, prompt, move) {
  if (move.reply !== undefined) return move.reply;
  if (turn.kind === 'ping') return 'PONG';
  if (turn.kind === 'brief') return JSON.stringify({ brief: 'A scripted finding.' });
  const player = {
    parley: scriptedParticipant,
    council: scriptedSeat,
    decide: scriptedPeer,
    panel: scriptedPanelist,
    review: scriptedReviewer,
  };
  const access = ['implement', 'fix-up'].includes(turn.kind) ? 'code' : 'write';
  const { launcher } = player[turn.protocol](name, () => move);
  return (await launcher.launch({ turn, prompt, access, timeoutMs: 60_000 })).text;
}

async function serveAcp() {
  const sessionId = 'scripted';
  const results = {
    initialize: ({ protocolVersion }) => ({ protocolVersion }),
    'session/new': () => ({ sessionId }),
    'session/prompt': async ({ prompt }) => {
      const content = { type: 'text', text: await replyTo(prompt[0].text) };
      const update = { sessionUpdate: 'agent_message_chunk', content };
      print({ jsonrpc: '2.0', method: 'session/update', params: { sessionId, update } });
      return { stopReason: 'end_turn' };
    },
  };
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line);
    print({ jsonrpc: '2.0', id, result: await results[method](params) });
  }
}

if (args[0] === '--version') {
  console.log('0.0.0 (scripted)');
} else if (args[0] === 'debug') {
  print({ models: [{ slug: 'scripted-model', supported_reasoning_levels: [{ effort: 'low' }] }] });
} else if (args.includes('--acp')) {
  await serveAcp();
} else {
  const text = await replyTo(args.includes('--print') ? args.at(-1) : fs.readFileSync(0, 'utf8'));
  if (name === 'claude') print({ type: 'result', result: text });
  else if (name === 'codex')
    print({ type: 'item.completed', item: { type: 'agent_message', text } });
  else if (name === 'gemini') print({ response: text, stats: {} });
  else console.log(text);
}
