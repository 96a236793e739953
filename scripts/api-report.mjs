// Holds the public API to the committed report of it. `--update` rewrites the report.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { declarationFile, rollUp } from './declarations.mjs';
import { ENTRIES, root } from './project.mjs';

const REPORT = path.join(root, 'docs/api-report.txt');
const HEADING = `The public API: what each entry exports, then every declaration that those reach.
Written by \`npm run api\`. A difference here is a difference for every user.`;

/** One roll-up of all entries names each declaration once. */
async function allDeclarations() {
  const index = path.join(root, 'node_modules/.cache/api.d.ts');
  const lines = ENTRIES.map(({ name, source }) => {
    const file = JSON.stringify(declarationFile(source));
    return `export * as entry_${name.replace(/\W/g, '_')} from ${file};`;
  });
  fs.writeFileSync(index, lines.join('\n'));
  const [text] = (await rollUp(index)).values();
  return ts.createSourceFile('api.d.ts', text, ts.ScriptTarget.Latest, true);
}

/** Sorted and without comments, so that moving or documenting a type changes nothing. */
function reportOf(file) {
  const printer = ts.createPrinter({ removeComments: true });
  const entries = file.statements.filter(ts.isModuleDeclaration).map(({ name, body }) => {
    const names = body.statements
      .flatMap(({ exportClause }) => exportClause.elements)
      .map((element) => `  ${element.name.text}`);
    return [name.text.replace('_', ' '), ...names.sort()].join('\n');
  });
  const declarations = file.statements
    .filter((node) => nameOf(node) !== undefined && !nameOf(node).includes('_d_'))
    .sort((a, b) => nameOf(a).localeCompare(nameOf(b), 'en'))
    .map((node) => printer.printNode(ts.EmitHint.Unspecified, node, file));
  return `${[HEADING, ...entries, ...declarations].join('\n\n')}\n`;
}

function nameOf(node) {
  if (ts.isModuleDeclaration(node)) return undefined;
  return (node.declarationList?.declarations[0] ?? node).name?.text;
}

const report = reportOf(await allDeclarations());
if (process.argv.includes('--update')) {
  fs.writeFileSync(REPORT, report);
} else if (fs.readFileSync(REPORT, 'utf8').replaceAll('\r\n', '\n') !== report) {
  const current = path.join(root, 'node_modules/.cache/api-report.txt');
  fs.writeFileSync(current, report);
  spawnSync('git', ['--no-pager', 'diff', '--no-index', REPORT, current], { stdio: 'inherit' });
  console.error('The public API has changed. If you mean it to, run `npm run api` and commit.');
  process.exitCode = 1;
}
