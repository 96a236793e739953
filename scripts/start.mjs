// `npm start` runs the demo; `npm start -- ARGS` runs any command in the caller's folder.
import './setup.mjs';

process.chdir(process.env.INIT_CWD ?? '.');
if (process.argv.length === 2) process.argv.push('demo');
await import('../dist/bin.js');
