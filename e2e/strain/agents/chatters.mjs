// Prints exactly this many bytes on one stream, and delivers its file.
import { once } from 'node:events';
import { deliver, turn } from './turn.mjs';

const [name, bytes] = process.argv.slice(2);
const chunk = Buffer.alloc(2 ** 16, 'A line of progress, as agents print them.\n');
deliver();
for (let left = turn.kind === 'analysis' ? Number(bytes) : 0; left > 0; left -= chunk.length) {
  if (!process[name].write(chunk.subarray(0, left))) await once(process[name], 'drain');
}
