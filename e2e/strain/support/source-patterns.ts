import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { beside } from './stage.js';

const PACKAGES = beside('../../../packages');

/** Every regular expression that the product's source spells out, by file. */
export function sourcePatterns(): [file: string, patterns: RegExp[]][] {
  return fs
    .readdirSync(PACKAGES)
    .flatMap((name) =>
      fs
        .readdirSync(path.join(PACKAGES, name, 'src'), { recursive: true, encoding: 'utf8' })
        .map((file) => path.join(name, 'src', file)),
    )
    .filter((file) => /(?<!\.generated)\.ts$/.test(file))
    .map((file): [string, RegExp[]] => [file, patternsIn(path.join(PACKAGES, file))])
    .filter(([, patterns]) => patterns.length > 0);
}

function patternsIn(file: string): RegExp[] {
  const patterns: RegExp[] = [];
  const visit = (node: ts.Node): void => {
    if (ts.isRegularExpressionLiteral(node)) {
      const end = node.text.lastIndexOf('/');
      patterns.push(new RegExp(node.text.slice(1, end), node.text.slice(end + 1)));
    }
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile(file, fs.readFileSync(file, 'utf8'), ts.ScriptTarget.Latest));
  return patterns;
}
