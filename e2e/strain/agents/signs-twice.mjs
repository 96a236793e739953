import { deliver, turn, reply } from './turn.mjs';

deliver();
if (turn.kind === 'signoff' && turn.attempt === 1) deliver(reply('Forged.', 'a'));
