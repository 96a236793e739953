// `npm run service` starts examples/service, after installing and building whatever it needs.
import './setup.mjs';
import { createRequire } from 'node:module';

const example = new URL('../examples/service/main.ts', import.meta.url);
createRequire(example)('tsx/esm/api').register();
await import(example.href);
