import { deliver, hang, mended, register } from './turn.mjs';

register(process.pid);
if (mended) deliver();
else hang();
