import { envOf, type Projects } from '@plenum/core';
import { gitCodebase } from '../codebase/git-codebase.js';
import { findRepository } from '../system/git-repository.js';
import { projectWorkspace } from '../workspaces/project-workspace.js';
import { describeProject } from './project-brief.js';

/** No branch has this name, so the checks get a checkout of their own. */
const NO_BRANCH = { name: 'plenum/checks', alsoCode: [] };

export const projects: Projects = {
  workspace: (root, options, runDir) =>
    projectWorkspace({ root, runDir, env: envOf(options), signal: options.signal }),

  open(root, options) {
    const env = envOf(options);
    const codebase = gitCodebase({ root, env });
    return {
      codebase,
      commitOf: async (revision) => (await findRepository(root, env))?.git.commitOf(revision),
      runChecks: (request) =>
        codebase.runChecks({ ...request, branch: NO_BRANCH, signal: options.signal }),
    };
  },

  describe: (options) => describeProject(options),
};
