// In turns of one kind, its reply has exactly this many bytes. A repair is of the usual size.
import { deliver, reply, turn } from './turn.mjs';

const [kind, bytes, encoding] = process.argv.slice(2);
const text = reply('PAD');
const fills = turn.kind === kind && turn.attempt === 1;
const room = Number(bytes) - Buffer.byteLength(text) + 'PAD'.length;
const filled = text.replace('PAD', ''.padEnd(room, 'word '));
if (!fills) deliver(text);
else deliver(encoding ? Buffer.from(`\uFEFF${filled}`, encoding) : filled);
