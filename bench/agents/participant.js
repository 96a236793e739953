// A scripted Parley participant. Each turn takes the given time, counted from its process's start.
// With `content` after the time, its reviews find nothing.
import fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parleyReply } from '../../dist/lib/testing.js';
import { stanceIn } from '../support/parley-stance.js';

const turn = JSON.parse(fs.readFileSync(process.env.PLENUM_TURN, 'utf8'));
await text(process.stdin);
const reply = parleyReply(turn, process.argv[3] === 'content' ? {} : stanceIn(turn));
await sleep(Number(process.argv[2]) - performance.now());

if (['implement', 'fix-up'].includes(turn.kind)) fs.writeFileSync('change.txt', turn.id);
if (turn.output === null) console.log(reply);
else if (/signoff|fix-up/.test(turn.kind)) fs.appendFileSync(turn.output, `\n${reply}`);
else fs.writeFileSync(turn.output, reply);
