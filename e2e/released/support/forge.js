// The release's own fake GitHub, on loopback over a real bare repository.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { SCRATCH } from './consumer.js';
import { RELEASED } from './release.js';
import { git } from './stage.js';

const bundle = path.join(SCRATCH, 'fake-github.mjs');
createRequire(path.join(RELEASED, 'package.json'))('esbuild').buildSync({
  stdin: {
    contents: "export * from './fake-forge.ts'; export * from './fake-github.ts';",
    resolveDir: path.join(RELEASED, 'packages/adapters/test/support/forge'),
  },
  bundle: true,
  platform: 'node',
  format: 'esm',
  outfile: bundle,
});
const { FakeForge, githubRoutes, tokenOf } = await import(bundle);

export async function hostOnGithub(stage) {
  const folderAt = (root) => ({
    root,
    git: (...args) => git({ ...stage, cwd: root }, ...args),
    read: (name) => fs.readFileSync(path.join(root, name), 'utf8'),
    at: (name) => folderAt(path.join(root, name)),
  });
  const forge = new FakeForge(folderAt(stage.cwd));
  await forge.listen(githubRoutes(forge));
  const url = `${forge.origin}/team/app.git`;
  git(stage, 'config', '--global', `url.${forge.bare.root}.insteadOf`, url);
  git(stage, 'remote', 'add', 'origin', url);
  Object.assign(stage.env, { GH_HOST: forge.origin, GITHUB_TOKEN: tokenOf('owner') });
  return forge;
}
