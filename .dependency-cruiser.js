const CORE = '^packages/core/src/';
const PROTOCOL = `${CORE}(protocols/[^/]+)/`;
const PROTOCOLS = `${CORE}protocols/`;
const ADAPTERS = '^packages/adapters/src/';

/** The folders of the adapters, lowest first. Each imports only itself and the rows before its own. */
const LAYERS = [
  ['system'],
  ['forges'],
  ['deck', 'launchers', 'stores', 'tracing'],
  ['provider', 'workspaces'],
  ['codebase', 'roster', 'sandbox', 'subjects', 'transports'],
  ['node', 'testing'],
  ['portable', 'temporal'],
];

const CLI = '^packages/cli/src/';
/** The commands for configuration, with choosing, trusting and pinging agents. */
const CONFIGURATION = [
  `${CLI}(agents|provider|skill)/`,
  `${CLI}commands/(agents|init|preflight|protocol|provider|roster|skill)(\\.ts$|/)`,
];

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

// A type import leaves nothing at run time, so only the rules on direction concern it.
// PLENUM_CRUISE=types adds those imports, and keeps to those rules.
const withTypes = process.env.PLENUM_CRUISE === 'types';

const direction = [
  forbid('core-imports-no-other-package', { path: CORE }, { path: '^packages/(adapters|cli)/' }),
  forbid(
    'adapters-do-not-import-the-cli',
    { path: '^packages/adapters/' },
    { path: '^packages/cli/' },
  ),
  forbid(
    'packages-import-only-entries',
    { path: '^packages/([^/]+)/' },
    { path: '^packages/[^/]+/src/.+/', pathNot: '^packages/$1/' },
  ),
  forbid(
    'cli-imports-only-public-entries-of-core',
    { path: CLI },
    { path: CORE, pathNot: `${CORE}(machines|text)\\.ts$` },
  ),
  forbid(
    'only-configuration-imports-the-private-entry',
    { path: CLI, pathNot: CONFIGURATION },
    {
      path: '^packages/adapters/src/',
      pathNot: '^packages/adapters/src/(index|library|postgres)\\.ts$',
    },
  ),
  forbid(
    'only-the-list-imports-a-table',
    { path: CLI, pathNot: `${CLI}protocols/index\\.ts$` },
    { path: `${CLI}protocols/`, pathNot: `${CLI}protocols/(index|table)\\.ts$` },
  ),
  forbid('core-imports-no-node-module', { path: CORE }, { dependencyTypes: ['core'] }),
  forbid('protocols-stand-alone', { path: PROTOCOL }, { path: PROTOCOLS, pathNot: `${CORE}$1/` }),
  forbid(
    'review-and-panel-use-only-what-is-public',
    { path: `${CORE}(protocols/(?:review|panel))/` },
    // A machine cannot load the first two, so it takes the public names from their own files.
    {
      path: CORE,
      pathNot: `${CORE}($1/|(authoring|text|findings/severity|engine/(owing|fact|task))\\.ts$)`,
    },
  ),
  forbid(
    'engine-knows-no-runtime-and-no-protocol',
    { path: `${CORE}(engine|documents)/` },
    { path: [`${CORE}runtime/`, PROTOCOLS] },
  ),
  forbid(
    'runtime-knows-protocols-by-their-list',
    { path: `${CORE}runtime/` },
    { path: PROTOCOLS, pathNot: `${CORE}protocols/index\\.ts$` },
  ),
  ...LAYERS.map((folders, level) => {
    const allowed = ['$1', ...LAYERS.slice(0, level).flat()];
    return forbid(
      `layer-of-${folders.join('-')}`,
      { path: `${ADAPTERS}(${folders.join('|')})/` },
      { path: ADAPTERS, pathNot: `${ADAPTERS}(${allowed.join('|')})/` },
    );
  }),
  forbid(
    'each-folder-has-a-layer',
    { path: `${ADAPTERS}[^/]+/`, pathNot: `${ADAPTERS}(${LAYERS.flat().join('|')})/` },
    {},
  ),
  forbid(
    'a-forge-is-known-by-the-list',
    { path: ADAPTERS, pathNot: `${ADAPTERS}forges/(index\\.ts$|[^/]+/)` },
    { path: `${ADAPTERS}forges/[^/]+/` },
  ),
];

const runTime = [
  forbid('imports-resolve', {}, { couldNotResolve: true }),
  forbid(
    'machines-reach-only-xstate',
    { path: `${CORE}machines\\.ts$` },
    {
      reachable: true,
      pathNot: [`${CORE}(?!documents/)(?!.*\\.generated\\.ts$)`, 'node_modules/xstate/'],
    },
  ),
  forbid(
    'fs-extra-loads-at-first-use',
    { path: ADAPTERS },
    { path: 'node_modules/fs-extra/', dependencyTypesNot: ['dynamic-import'] },
  ),
  // A module that is loaded on demand finds its importer whole.
  forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['dynamic-import'] } }),
];

export default {
  forbidden: withTypes ? direction : runTime,
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: withTypes,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default'],
    },
  },
};
