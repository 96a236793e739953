import { spawn } from 'node:child_process';
import { deliver, register } from './turn.mjs';

const idler = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' });
idler.unref();
register(idler.pid);
deliver();
