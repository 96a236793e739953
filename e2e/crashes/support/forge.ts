import { tokenOf } from '../../../packages/adapters/test/support/forge/fake-forge.js';
import { host, type Kind } from '../../../packages/adapters/test/support/forge/hosted.js';
import { folderAt } from '../../../packages/adapters/test/support/repository.js';
import type { Trial } from './trial.js';

const TRANSPORTS = { github: 'github-pr', gitlab: 'gitlab-mr' };

/** Gives the project a deck on a fake forge, where `b` has an account of its own. */
export async function putOnForge(trial: Trial, kind: Kind): Promise<void> {
  const folder = folderAt(trial.project.root, trial.project.env);
  folder.commit({
    'parley-deck/COOPERATION.md': `# Rules\n\n**Transport:** \`${TRANSPORTS[kind]}\`\n`,
  });
  const { forge, variables } = await host(kind, folder);
  trial.forge = forge;
  Object.assign(trial.env, variables, {
    [`PLENUM_${kind.toUpperCase()}_TOKEN_B`]: tokenOf('b-bot'),
  });
}
