// Finds files, exports and dependencies that nothing uses. A test counts as a user.
const tests = 'test/**/*.ts';
const project = ['src/**/*.ts'];

export default {
  include: ['files', 'exports', 'types', 'dependencies', 'duplicates'],
  exclude: ['optionalPeerDependencies'],
  ignoreExportsUsedInFile: { interface: true, type: true },
  ignoreWorkspaces: ['examples'],
  // .ci/run runs the first. The AI SDK's declarations need the second, dist/ the third, and TypeDoc the last.
  ignoreDependencies: [
    'dependency-cruiser',
    '@types/json-schema',
    '@opentelemetry/api',
    'typedoc-plugin-markdown',
  ],
  workspaces: {
    '.': { entry: ['scripts/**/*.{js,mjs,cjs}', 'e2e/**/*.{ts,js}'], project: ['scripts/**'] },
    'packages/core': { entry: ['src/{api,index,machines,text}.ts', tests], project },
    'packages/adapters': { entry: ['src/*.ts', 'src/portable/*.ts', tests], project },
    'packages/cli': { entry: ['src/bin.ts', tests], project },
  },
};
