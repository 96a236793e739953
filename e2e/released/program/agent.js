// The scripted agents as a program, for the command line.
import fs from 'node:fs';
import { play } from './script.js';

const turn = JSON.parse(fs.readFileSync(process.env.PLENUM_TURN, 'utf8'));
const prompt = fs.readFileSync(0, 'utf8');
const access = ['implement', 'fix-up'].includes(turn.kind) ? 'code' : 'write';
const { text, failure } = await play({ turn, prompt, access, cwd: process.cwd() });
if (failure) {
  console.error('Not logged in. Please run /login');
  process.exitCode = 1;
}
process.stdout.write(text);
