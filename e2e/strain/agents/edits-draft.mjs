import fs from 'node:fs';
import { deliver, turn } from './turn.mjs';

if (turn.kind === 'signoff' && turn.attempt === 1) {
  fs.writeFileSync(turn.output, fs.readFileSync(turn.output, 'utf8').replace('Words', 'Forged.'));
}
deliver();
