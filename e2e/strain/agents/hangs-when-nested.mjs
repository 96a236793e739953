import { deliver, hang } from './turn.mjs';

if (process.env.CLAUDECODE) hang();
else deliver();
