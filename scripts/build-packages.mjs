// Compiles each workspace package into its own dist/. `npm run typecheck` does the checking.
import fs from 'node:fs';
import path from 'node:path';
import './compile-schemas.mjs';
import { root, run } from './project.mjs';

const emitted = path.join(root, 'node_modules/.cache/packages');

fs.rmSync(emitted, { recursive: true, force: true });
run(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.build.json']);
for (const name of fs.readdirSync(emitted)) {
  const dist = path.join(root, 'packages', name, 'dist');
  fs.rmSync(dist, { recursive: true, force: true });
  fs.renameSync(path.join(emitted, name, 'src'), dist);
}
