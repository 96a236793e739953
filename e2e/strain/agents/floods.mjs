import { once } from 'node:events';
import { deliver, mended, register } from './turn.mjs';

register(process.pid);
if (mended) deliver();
const chunk = Buffer.alloc(2 ** 16, 'chatter ');
while (!mended) {
  if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
}
