import { scriptedReviewer } from '@plenum/adapters/testing';
import { memoryJournal } from '@plenum/core';
import { review } from '@plenum/core/api';

export const DIFF = `diff --git a/app.js b/app.js
--- a/app.js
+++ b/app.js
@@ -1,4 +1,3 @@
 function half(n) {
-  if (!n) return 0;
-  return n / 2;
+  return n / 0;
 }
`;
export const TEXT = 'function half(n) {\n  return n / 0;\n}\n';

export const subjectOf = (files = [{ path: 'app.js', diff: DIFF, text: TEXT }]) => {
  const view = (commit) => ({ source: { type: 'commit', commit } });
  return {
    ...{ title: 'main..work', kind: 'change', base: 'b'.repeat(40), head: 'h'.repeat(40), files },
    ...{ guides: [], untrusted: false, warnings: [] },
    views: { head: view('head'), base: view('base'), forAgents: view('head') },
  };
};

/** A host in memory whose subject is given, and whose sandbox is scripted. */
export function hostWith(subject = subjectOf(), abilities = {}) {
  const files = { resolve: (...paths) => paths.at(-1), portable: (_root, _from, file) => file };
  return { name: 'test', files, subjects: { freeze: async () => subject }, ...abilities };
}

/** Scripted reviewers by id. `run` starts the review, and goes on with it when called again. */
export function stage(scripts, options = {}) {
  const turns = [];
  const events = [];
  const agents = Object.entries(scripts).map(([id, script]) =>
    scriptedReviewer(id, (turn) => (turns.push(turn), script?.(turn))),
  );
  const given = { agents, journal: memoryJournal(), host: hostWith(), ...options };
  const run = (more = {}) => review({ ...given, onEvent: (event) => events.push(event), ...more });
  return { ...given, turns, events, run };
}
