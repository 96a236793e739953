export type * from './forge.js';
export type * from './ports.js';
export type * from '../../engine/codebase.js';
export { COOPERATION_VERSION, cooperationText } from './cooperation.js';
export { cannotStart, checkCannotStart, endOf, judgeBase } from './base-checks.js';
export {
  codeBranch,
  COOPERATION,
  DECK_DIR,
  designBranch,
  inProject,
  PROMPT,
  PROTOCOL_CHANGELOG,
  RECEIPTS,
  REPORT,
} from './paths.js';
export { CLOSING_FILES, closureOf, readIdea, type Idea } from './reading/idea.js';
export { kickoffIn } from './artifacts/receipts.js';
export { forcedDeliberation, TRACK_NAMES, TRACKS, type Track } from './tracks.js';
export { SEVERITIES } from '../../findings/severity.js';
export type { DeckHost, Decks, MergedIdea, MergeRequest } from './host.js';
export type { IdeaRequest } from './request.js';
