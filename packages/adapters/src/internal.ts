// What the command line needs besides running protocols. This entry is not public.
export { suggestSetup } from './codebase/suggest-setup.js';
export { checkSubmission } from './launchers/command/submission.js';
export { pingAgents, type Ping } from './roster/ping.js';
export { readTranscripts, type StoredTranscript } from './stores/file-transcripts.js';
export { withLock } from './system/exclusive.js';
export { gitRoot } from './system/git-repository.js';
export { scratchDir } from './system/scratch.js';
export { removeLeftovers } from './workspaces/leftovers.js';
export { projectWorkspace } from './workspaces/project-workspace.js';
export { checkOutput } from './node/paths.js';
export { ignoreInGit } from './node/runs.js';
export { writeDurably } from './system/replace-file.js';
