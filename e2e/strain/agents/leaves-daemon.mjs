// Its child leaves the process group, and keeps the pipes.
import { spawn } from 'node:child_process';
import { deliver, register } from './turn.mjs';

const options = { stdio: 'inherit', detached: true };
const daemon = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], options);
daemon.unref();
register(daemon.pid);
deliver();
