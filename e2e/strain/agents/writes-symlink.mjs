import fs from 'node:fs';
import { deliver, mended, reply, turn } from './turn.mjs';

if (mended) deliver();
else {
  const target = `${process.env.HOME}/elsewhere.md`;
  fs.writeFileSync(target, reply('From behind a link.'));
  fs.symlinkSync(target, turn.output);
}
