// Rewrites the Mermaid chart in each protocol's page from its machine.
import './build.mjs';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const root = path.join(import.meta.dirname, '..');
const CHART = /```mermaid\s*(?:stateDiagram[^`]*)?```/;

const folders = fs.readdirSync(path.join(root, 'packages/core/src/protocols'));

for (const protocol of folders.filter((name) => name !== 'index.ts')) {
  const page = path.join(root, 'docs', `${protocol}.md`);
  const chart = execFileSync(process.execPath, [path.join(root, 'dist/bin.js'), 'chart', protocol]);
  const block = `\`\`\`mermaid\n${chart}\`\`\``;
  const text = fs.readFileSync(page, 'utf8');
  fs.writeFileSync(
    page,
    CHART.test(text) ? text.replace(CHART, () => block) : `${text}\n## The machine\n\n${block}\n`,
  );
}
