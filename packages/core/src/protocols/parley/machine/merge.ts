import { and, not, or } from 'xstate';
import { gates } from './questions.js';
import { asks, parleySetup, publishes } from './setup.js';

// These states matter only on a forge: the work is done, and the user decides whether to merge it.

export const landing = parleySetup.createStateConfig({
  description:
    'A complete idea. A request for changes, or new code on its branch, sends it back to review.',
  id: 'landing',
  tags: ['complete'],
  initial: 'weighing',
  states: {
    weighing: {
      description: 'Merges, reopens or ends the idea.',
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
    gate: asks(gates.merge, 'weighing', 'to approve the merge'),
    merging: publishes('the merge', '#complete'),
  },
});

export const landingDesign = parleySetup.createStateConfig({
  description: 'An idea that ends with its design. A request for changes opens its second version.',
  id: 'landingDesign',
  tags: ['final'],
  initial: 'weighing',
  states: {
    weighing: {
      description: 'Merges the design, supersedes it or ends the idea.',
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
    gate: asks(gates.merge, 'weighing', 'to approve the merge'),
    finishing: publishes('the merge, or the second version', '#designed'),
  },
});
