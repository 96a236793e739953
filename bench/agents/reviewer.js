// A scripted reviewer that answers at once: it reads its workspace, finds one thing and confirms all.
import fs from 'node:fs';
import { text } from 'node:stream/consumers';

const { kind, agent, data } = JSON.parse(fs.readFileSync(process.env.PLENUM_TURN, 'utf8'));
await text(process.stdin);
const [file] = data.files;
const [firstLine] = fs.readFileSync(file, 'utf8').split('\n');

const finding = { severity: 'MINOR', title: `By ${agent}`, file, line: 1, body: firstLine };
const confirm = ({ id }) => ({ finding: id, verdict: 'confirm', reason: 'Scripted.' });
const reply =
  kind === 'find'
    ? { summary: 'Scripted.', findings: [finding] }
    : { verdicts: data.findings.map(confirm) };
console.log(JSON.stringify(reply));
