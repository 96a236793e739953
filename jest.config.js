export default {
  roots: ['<rootDir>/packages', '<rootDir>/examples'],
  testMatch: ['**/test/**/*.test.ts'],
  testPathIgnorePatterns: ['/node_modules/', '/fixtures/'],
  modulePathIgnorePatterns: ['/dist/', '/fixtures/'],
  testTimeout: 120_000,
  maxWorkers: '100%',
  // A worker keeps the modules of every file that it has run, and slows down as its heap grows.
  workerIdleMemoryLimit: '700MB',
  // A worker with a large heap takes longer than the default half second to exit.
  workerGracefulExitTimeout: 10_000,
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': ['@swc/jest', { jsc: { target: 'es2023', parser: { syntax: 'typescript' } } }],
  },
  moduleNameMapper: {
    '^plenum$': '<rootDir>/packages/adapters/src/library.ts',
    '^plenum/machines$': '<rootDir>/packages/core/src/machines.ts',
    '^plenum/text$': '<rootDir>/packages/core/src/text.ts',
    '^plenum/adapters$': '<rootDir>/packages/adapters/src/index.ts',
    '^plenum/(.+)$': '<rootDir>/packages/adapters/src/$1.ts',
    '^@plenum/(\\w+)$': '<rootDir>/packages/$1/src/index.ts',
    '^@plenum/(\\w+)/(.+)$': '<rootDir>/packages/$1/src/$2.ts',
    '^(\\.{1,2}/.*)\\.js$': ['$1.js', '$1.ts'],
  },
};
