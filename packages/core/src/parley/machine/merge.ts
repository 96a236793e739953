import { and, not, or } from 'xstate';
import { gates } from './questions.js';
import { asks, awaits, parleySetup } from './setup.js';

// Only on a forge. The work is done, and whether it goes into the base branch is the user's word.

/** A complete idea. A request for changes, or new code on its branch, sends it back to review. */
export const landing = parleySetup.createStateConfig({
  id: 'landing',
  tags: ['complete'],
  initial: 'weighing',
  states: {
    weighing: {
      always: [
        { guard: not('isUnmerged'), target: '#complete' },
        {
          guard: or(['changesBeforeMerge', 'branchMoved']),
          actions: 'reopenIdea',
          target: '#closing',
        },
        { guard: 'mergeApproved', actions: 'merge', target: 'merging' },
        { target: 'gate' },
      ],
    },
    gate: asks(gates.merge, 'weighing'),
    merging: { ...awaits(), always: { guard: 'allPublished', target: '#complete' } },
  },
});

/** An idea that ends with its design. A request for changes opens its second version. */
export const landingDesign = parleySetup.createStateConfig({
  id: 'landingDesign',
  tags: ['final'],
  initial: 'weighing',
  states: {
    weighing: {
      always: [
        { guard: not('isUnmerged'), target: '#designed' },
        { guard: 'mergeApproved', actions: 'merge', target: 'finishing' },
        {
          guard: and(['changesBeforeMerge', not('isSuperseded')]),
          actions: 'supersede',
          target: 'finishing',
        },
        { guard: 'isSuperseded', target: '#designed' },
        { target: 'gate' },
      ],
    },
    gate: asks(gates.merge, 'weighing'),
    finishing: { ...awaits(), always: { guard: 'allPublished', target: '#designed' } },
  },
});
