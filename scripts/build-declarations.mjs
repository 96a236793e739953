// Adds the library's declarations to dist/. Only a package needs them, so `npm start` skips this.
import fs from 'node:fs';
import path from 'node:path';
import { declarationFile, rollUp } from './declarations.mjs';
import { ENTRIES, root } from './project.mjs';

const input = ENTRIES.map(({ name, source }) => [name, declarationFile(source)]);
for (const [name, text] of await rollUp(Object.fromEntries(input))) {
  const file = path.join(root, 'dist/lib', name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
