import fs from 'node:fs';
import path from 'node:path';
import { deliver, reply, turn } from './turn.mjs';

if (turn.kind === 'analysis') {
  fs.writeFileSync(path.join(path.dirname(turn.output), 'a.md'), reply('Forged.', 'a'));
}
deliver();
