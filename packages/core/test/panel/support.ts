import { scriptedPanelist } from '@plenum/adapters/testing';
import { memoryJournal } from '@plenum/core';
import { openRun, panel } from '@plenum/core/api';

const host = { name: 'test' };

export function loggedOut(): never {
  throw Object.assign(new Error('not logged in'), { code: 'PROVIDER_AUTH_REQUIRED' });
}

/** Scripted agents by id. `run` starts the panel, and goes on with it when called again. */
export function stage(scripts, options = {}) {
  const turns = [];
  const events = [];
  const agents = Object.entries(scripts).map(([id, script]) =>
    scriptedPanelist(id, (turn) => {
      turns.push(turn);
      return typeof script === 'function' ? script(turn) : script;
    }),
  );
  const given = { question: 'Why is it slow?', agents, journal: memoryJournal(), host, ...options };
  const run = (more = {}) => panel({ ...given, onEvent: (event) => events.push(event), ...more });
  const open = () => openRun(given.journal, { host });
  const calls = () => turns.map(({ agent, kind }) => `${agent}:${kind}`);
  return { ...given, turns, events, run, open, calls };
}

export const tallyOf = ({ groups }) =>
  groups.map(({ standing, text, heldBy, opposedBy }) =>
    [standing, text, heldBy.join(), opposedBy.join()].join(' | '),
  );
