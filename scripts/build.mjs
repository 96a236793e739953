// Bundles the root package into dist/, unless nothing that it is made from has changed.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { root } from './project.mjs';

const dist = path.join(root, 'dist');
const stamp = path.join(dist, '.sources');

function fingerprint() {
  const packages = fs.readdirSync(path.join(root, 'packages'));
  const sources = [...packages.map((name) => `packages/${name}/src`), 'scripts'].flatMap((dir) =>
    fs.readdirSync(path.join(root, dir), { recursive: true }).map((file) => path.join(dir, file)),
  );
  const hash = createHash('sha256');
  for (const file of [...sources, 'package.json', 'pnpm-lock.yaml', 'tsconfig.json'].sort()) {
    const { size, ctimeMs } = fs.statSync(path.join(root, file));
    hash.update(`${file} ${size} ${ctimeMs}\n`);
  }
  return hash.digest('hex');
}

if (!fs.existsSync(stamp) || fs.readFileSync(stamp, 'utf8') !== fingerprint()) {
  await import('./compile-schemas.mjs');
  const sources = fingerprint();
  const { bundle } = await import('./bundle.mjs');
  fs.rmSync(dist, { recursive: true, force: true });
  await bundle();
  fs.writeFileSync(stamp, sources);
}
