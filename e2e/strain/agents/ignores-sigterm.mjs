import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { deliver, hang, mended, register } from './turn.mjs';

const DEAF = `process.on('SIGTERM', () => {}); setInterval(() => {}, 1000); console.log();`;

if (mended) deliver();
else {
  process.on('SIGTERM', () => undefined);
  const child = spawn(process.execPath, ['-e', DEAF]);
  await once(child.stdout, 'data');
  register(process.pid, child.pid);
  hang();
}
