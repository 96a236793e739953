import { council, parley } from '../../src/library.js';
import { recipe } from '../../src/temporal.js';

recipe(council, (topic: string) => ({ topic, agents: [] }));
recipe(parley, (task: string) => Promise.resolve({ task, participants: [], track: 'fast' }));

// @ts-expect-error A council needs a topic.
recipe(council, () => ({ agents: [] }));
// @ts-expect-error There is no such track.
recipe(parley, () => ({ participants: [], track: 'slow' }));
