import { membershipOf, type AgentSpec } from '@plenum/core';
import { availableSpecs } from './choose-agents.js';
import { readConfigText } from './config-files.js';
import { editOf, type FileEdit } from './file-edits.js';
import type { ProjectRoster } from './load-roster.js';
import { placesOf, type Project } from './places.js';

/** The agents that could be called now, and that the deck's roster lacks and the user never declined. */
export function newcomersOf(roster: ProjectRoster): AgentSpec[] {
  const { source, members } = membershipOf(roster);
  if (source !== 'deck' && source !== 'table') return [];
  const declined = readConfigText(placesOf(roster).declined)?.split('\n') ?? [];
  const known = [...members.map(({ id }) => id), ...declined];
  return availableSpecs(roster).filter(({ id }) => !known.includes(id));
}

/** Plans that these newcomers are not offered again. */
export function planDeclined(project: Project, specs: readonly AgentSpec[]): FileEdit[] {
  if (specs.length === 0) return [];
  const lines = specs.map(({ id }) => `${id}\n`).join('');
  return editOf(placesOf(project).declined, (text = '') =>
    `${text.trimEnd()}\n${lines}`.trimStart(),
  );
}
