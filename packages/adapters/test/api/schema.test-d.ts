// Never run. A Standard Schema types the reply that `accept` gets.
import { accepted, defineProtocol, turn } from 'plenum';
import { z } from 'zod';
import { machine } from './poll.js';

const schema = z.object({ n: z.number() });

defineProtocol({
  name: 'typed',
  machine,
  turns: { guess: () => turn({ prompt: '', schema, accept: ({ json }) => accepted(json.n) }) },
});

// @ts-expect-error The schema has no such key.
turn({ prompt: '', schema, accept: ({ json }) => accepted(json.m === 1) });
// @ts-expect-error A number is not text.
turn({ prompt: '', schema, accept: ({ json }) => accepted<string>(json.n) });
