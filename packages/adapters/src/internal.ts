// What the commands for configuration need. Unlike the other entries, this one is not public.
export { adapterOfMember, adapterSource, agentsNamed, checkAgentId } from '@plenum/core';
export { checkMember, CLI_DEFAULT, defaultsOf, forcedDeliberation, isObject } from '@plenum/core';
export { linesMissing, machineOnly, membershipChanges, membershipOf } from '@plenum/core';
export { migratedMembers, overridesOf, renderProtocol, resolveAgent } from '@plenum/core';
export { SPEEDS, tableMembers, TRACKS } from '@plenum/core';
export { unknownAgent, withoutDeckMembers, type AgentSpec, type MemberChange } from '@plenum/core';
export type { Roster, Source, TransportName } from '@plenum/core';
export { suggestSetup } from './codebase/suggest-setup.js';
export { FORGES, TRANSPORTS } from './forges/index.js';
export { pingAgents, type Ping } from './roster/ping.js';
export { readTranscripts } from './stores/file-transcripts.js';
export { withLock } from './system/exclusive.js';
export { gitRoot } from './system/git-repository.js';
export { removeLeftovers } from './workspaces/leftovers.js';
export { buildAgent, isInstalled } from './roster/build-agent.js';
export { chooseSpecs, restoreSpec, type Choosing } from './roster/choose-agents.js';
export { availableSpecs, defaultSpecs, presetNames } from './roster/choose-agents.js';
export { findSpecs, specsToCheck, usualSpecs, waysToGetAgents } from './roster/find-agents.js';
export type { FoundSpec } from './roster/find-agents.js';
export { isLoginInDoubt } from './roster/inventory.js';
export { isOwnServer } from './roster/endpoints.js';
export { disclosuresOf, familyWarnings, type Disclosure } from './roster/disclosures.js';
export { loadSchema, parseJson5, readConfigText } from './roster/config-files.js';
export { planJsonMigration, planMembers, planTable } from './roster/edit-roster.js';
export { requireProtocol, type RosterScope } from './roster/edit-roster.js';
export { applyEdits, backUp, editOf, type FileEdit } from './roster/file-edits.js';
export { loadRoster, type ProjectRoster } from './roster/load-roster.js';
export { newcomersOf, planDeclined } from './roster/newcomers.js';
export { homeOf, placesOf } from './roster/places.js';
export { deckTransport, hasDeck, planDeck, type DeckChoices } from './roster/plan-deck.js';
export { effectiveOf, launchArguments } from './roster/program-settings.js';
export { installedReleases, pinnedRelease, planPin, publishRelease } from './roster/releases.js';
export { readRelease, releaseStore } from './roster/releases.js';
export {
  commandsOf,
  forgetTrust,
  rememberTrust,
  untrusted,
  type ProjectCommand,
} from './roster/trust.js';
export { adapterSpecs, inspect, inventory, modelsOf, type Provider } from './roster/inventory.js';
export { billingWarnings, launchSummary, launchWarnings } from './roster/launch-summary.js';
export { shellWarnings } from './roster/shell-warnings.js';
export { ownSettingsOf } from './roster/own-settings.js';
export { ROSTER_COLUMNS, showRoster, type RosterRow } from './roster/show-roster.js';
export { loadConsensusConfig, type ConfiguredAgent } from './roster/consensus-config.js';
export { callProvider } from './provider/call.js';
export { failureEnvelope, refusalFor, usageRefusal, type Envelope } from './provider/envelope.js';
export { checkRequest, refusedPolicy } from './provider/request.js';
export type { ProviderRequest } from './provider/request.js';
