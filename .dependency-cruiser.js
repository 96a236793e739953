const CORE = '^packages/core/src/';
const PROTOCOL = `${CORE}(parley|council|decide)/`;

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
  forbid('core-imports-no-node-module', { path: CORE }, { dependencyTypes: ['core'] }),
  forbid('protocols-stand-alone', { path: PROTOCOL }, { path: PROTOCOL, pathNot: `${CORE}$1/` }),
  forbid('engine-knows-no-protocol', { path: `${CORE}(engine|documents)/` }, { path: PROTOCOL }),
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
