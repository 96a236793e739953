import { deliver, mended } from './turn.mjs';

if (mended) deliver();
else console.log('Not logged in. Please run /login');
