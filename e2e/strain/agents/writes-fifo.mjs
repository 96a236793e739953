import { execFileSync } from 'node:child_process';
import { deliver, mended, turn } from './turn.mjs';

if (mended) deliver();
else execFileSync('/usr/bin/mkfifo', [turn.output]);
