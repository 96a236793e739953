// What the command line needs of configuration. Unlike the other entries, this one is not public.
export { buildAgent, isInstalled } from './roster/build-agent.js';
export { chooseSpecs, restoreSpec, type Choosing } from './roster/choose-agents.js';
export { availableSpecs, defaultSpecs, specsToCheck } from './roster/choose-agents.js';
export { parseJson, readConfigText } from './roster/config-files.js';
export { planJsonMigration, planMembers, planTable } from './roster/edit-roster.js';
export { requireProtocol, type RosterScope } from './roster/edit-roster.js';
export { applyEdits, backUp, editOf, type FileEdit } from './roster/file-edits.js';
export { loadRoster, type ProjectRoster } from './roster/load-roster.js';
export { homeOf, placesOf } from './roster/places.js';
export { deckTransport, hasDeck, planDeck, type DeckChoices } from './roster/plan-deck.js';
export { awaitsOptIn, effectiveOf, launchArguments } from './roster/program-settings.js';
export { installedReleases, pinnedRelease, planPin, publishRelease } from './roster/releases.js';
export { readRelease, releaseStore } from './roster/releases.js';
export { commandsOf, rememberTrust, untrusted, type ProjectCommand } from './roster/trust.js';
export { adapterSpecs, inspect, inventory, modelsOf, type Provider } from './roster/inventory.js';
export { billingWarnings, launchSummary, launchWarnings } from './roster/launch-summary.js';
export { ownSettingsOf, showRoster } from './roster/show-roster.js';
