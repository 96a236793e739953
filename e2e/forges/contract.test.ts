import { describe, it } from '@jest/globals';
import { localDirTransport } from '@plenum/adapters';
import { memoryTransport, transportContract, type DeckMaker } from '@plenum/adapters/testing';
import { hostedProject } from '../../packages/adapters/test/support/forge/hosted.js';
import { scratchRepository } from '../../packages/adapters/test/support/repository.js';

const DECKS: Record<string, DeckMaker> = {
  memory() {
    const transport = memoryTransport();
    return () => transport;
  },
  'local-dir'() {
    const project = scratchRepository();
    return () => localDirTransport(project);
  },
  'github-pr': async () => (await hostedProject('github')).connect,
  'gitlab-mr': async () => (await hostedProject('gitlab')).connect,
};

describe.each(Object.keys(DECKS))('%s', (transport) => {
  for (const { name, run } of transportContract(DECKS[transport])) it(name, run);
});
