// Programs written against the released declarations still compile against today's.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { consumerOf, link } from './support/consumer.js';
import { RELEASED, TODAY } from './support/release.js';

// The release's compiler, since its users need not have a newer one.
const ts = createRequire(path.join(RELEASED, 'package.json'))('typescript');

await promisify(execFile)('npm', ['run', 'prepare'], { cwd: TODAY });
const dir = consumerOf(TODAY);
link(dir, '@types/node', RELEASED);
link(dir, '@temporalio/workflow', path.join(RELEASED, 'packages/adapters'));

const ENTRIES = ['', '/machines', '/adapters', '/testing', '/temporal', '/temporal/workflow'];
const OPTIONS = {
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.NodeNext,
  types: ['node'],
  typeRoots: [path.join(dir, 'node_modules/@types')],
  strict: true,
  noEmit: true,
  skipLibCheck: true,
};

function assertCompiles(files) {
  const errors = ts.getPreEmitDiagnostics(ts.createProgram(files, OPTIONS));
  const describe = ({ file, start, messageText }) => {
    const line = file?.text.split('\n')[file.getLineAndCharacterOfPosition(start).line];
    return `${line}\n${ts.flattenDiagnosticMessageText(messageText, '\n')}`;
  };
  assert.equal(errors.length, 0, errors.map(describe).join('\n\n'));
}

function write(name, text) {
  fs.writeFileSync(path.join(dir, name), text);
  return path.join(dir, name);
}

test('the released examples compile', () => {
  const examples = path.join(RELEASED, 'examples');
  const isSource = (file) => /^($|custom-|[\w-]+\.ts$)/.test(path.relative(examples, file));
  const target = path.join(dir, 'examples');
  fs.cpSync(examples, target, { recursive: true, filter: isSource });
  const files = fs.readdirSync(target, { recursive: true }).filter((name) => name.endsWith('.ts'));
  assert.equal(files.length, 8);
  assertCompiles(files.map((name) => path.join(target, name)));
});

test('every released export keeps its name, its members and its signature', () => {
  const checks = ENTRIES.map((entry, index) => write(`entry-${index}.ts`, checksOf(entry)));
  allowNewMembers();
  assertCompiles([...checks, write('ports.ts', PORTS)]);
});

const imports = (entry) => `import * as released from 'released${entry}';
import * as today from 'plenum${entry}';
import type { EventFromLogic, InputFrom, OutputFrom } from 'xstate';
type Members<T> = T extends string ? T : T extends object ? keyof T : never;
type Fits<_Narrow extends Wide, Wide> = true;
`;

/** One line for each export. A function's type covers both its options and its result. */
function checksOf(entry) {
  const probe = write('probe.ts', `export * from 'released${entry}';`);
  const program = ts.createProgram([probe], { ...OPTIONS, types: [], noLib: true });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(
    checker.getSymbolAtLocation(program.getSourceFile(probe)),
  );
  assert.notEqual(exported.length, 0);
  const lines = exported.flatMap((alias) => {
    const { name } = alias;
    const { flags, declarations } =
      alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
    const needed = (declarations[0].typeParameters ?? []).filter((each) => !each.default);
    const type = needed.length > 0 ? `${name}<${needed.map(() => 'any')}>` : name;
    return [
      flags & ts.SymbolFlags.Value && valueCheck(name),
      flags & ts.SymbolFlags.Type &&
        `type ${name}Members = Fits<Members<released.${type}>, Members<today.${type}>>;`,
    ].filter(Boolean);
  });
  return imports(entry) + lines.join('\n');
}

/** A machine's context is its own affair: what goes in and what comes out must fit. */
function valueCheck(name) {
  const [before, after] = [`typeof released.${name}`, `typeof today.${name}`];
  if (!name.endsWith('Machine')) return `const ${name}: ${before} = today.${name};`;
  return `type ${name}Input = Fits<InputFrom<${before}>, InputFrom<${after}>>;
type ${name}Events = Fits<EventFromLogic<${before}>, EventFromLogic<${after}>>;
type ${name}Output = Fits<OutputFrom<${after}>, OutputFrom<${before}>>;`;
}

/**
 * A new event, fact, reason to pause or failure code is no break, so the released unions are made
 * to admit today's additions. Their own members stay as they were.
 */
function allowNewMembers() {
  const admit = (file, union, addition) => {
    const where = path.join(dir, 'node_modules/released/dist/lib/types', file);
    const text = fs.readFileSync(where, 'utf8');
    assert.ok(text.includes(union), union);
    fs.writeFileSync(where, text.replace(union, `${union} ${addition} |`));
  };
  const events = [
    ...['run_started', 'phase_changed', 'turn_started', 'turn_completed', 'turn_failed'],
    ...['round_completed', 'checks_completed', 'warning', 'run_completed', 'run_paused', 'error'],
  ];
  const facts = [
    ...['turn.accepted', 'turn.failed', 'published', 'checks.ran'],
    ...['user.answered', 'user.directed'],
  ];
  const others = (type, key, names) => `Exclude<${type}, { ${key}: '${names.join("' | '")}' }>`;
  admit('run-options.d.d.ts', 'type PauseReason =', "import('plenum').PauseReason");
  admit('run-options.d.d.ts', '    limit:', "'maxTokens'");
  admit(
    'run-options.d.d.ts',
    'type RunEvent =',
    others("import('plenum').RunEvent", 'event', events),
  );
  admit('fact.d.d.ts', 'type FailureCode =', "import('plenum/adapters').FailureCode");
  admit(
    'fact.d.d.ts',
    'type Fact<TAccepted extends TurnAccepted = TurnAccepted> =',
    others("import('plenum/adapters').Fact", 'type', facts),
  );
}

/** Each method is turned into a plain function type, whose parameters are compared strictly. */
const PORTS = `${imports('/adapters')}
type Strict<T> = {
  [K in keyof T]: T[K] extends (...args: infer A) => infer R ? (...args: A) => R : T[K];
};
${['Launcher', 'Transport', 'Journal', 'Codebase', 'Workspace']
  .map((port) => `type ${port} = Fits<Strict<released.${port}>, Strict<today.${port}>>;`)
  .join('\n')}
type TransportNames = Fits<today.Transport['name'], released.Transport['name']>;
export function nounOf({ name }: today.Transport): string {
  switch (name) {
    case 'local-dir':
      return 'folder';
    case 'github-pr':
    case 'gitlab-mr':
      return 'request';
  }
}
type Given = Fits<import('plenum').ParleyOptions['transport'], today.Transport | undefined>;
type GivenDeck = Fits<import('plenum').DeckOptions['transport'], today.Transport | undefined>;
type Newer = Fits<
  ReturnType<typeof today.giteaTransport>,
  Parameters<typeof import('plenum').parley>[0]['transport'] & import('plenum').AnyParleyOptions['transport']
>;
type Events = Fits<import('released').RunEvent['event'], import('plenum').RunEvent['event']>;
`;
