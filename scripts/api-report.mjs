// Holds the public API to the committed report and reference. `--update` rewrites both.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import './setup.mjs';
import { writeReference } from './api-reference.mjs';
import { declarationFile, rollUp } from './declarations.mjs';
import { ENTRIES, root } from './project.mjs';

const REPORT = path.join(root, 'docs/api-report.txt');
const REFERENCE = path.join(root, 'docs/api');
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

/** Shows the difference, if there is one. */
function differs(committed, current) {
  const diff = ['--no-pager', 'diff', '--no-index', '--ignore-cr-at-eol', committed, current];
  return spawnSync('git', diff, { stdio: 'inherit' }).status !== 0;
}

const updates = process.argv.includes('--update');
const target = (file) =>
  updates ? file : path.join(root, 'node_modules/.cache', path.basename(file));
await writeReference(target(REFERENCE));
fs.writeFileSync(target(REPORT), reportOf(await allDeclarations()));
if (!updates && [REPORT, REFERENCE].some((file) => differs(file, target(file)))) {
  console.error(
    'The public API or its comments have changed. If you mean that, run `npm run api`.',
  );
  process.exitCode = 1;
}
