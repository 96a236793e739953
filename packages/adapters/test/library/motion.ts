import { defineProtocol, type RunOptions } from '@plenum/adapters/library';
import type { Agent } from '@plenum/core';
import { motionProtocol } from '../../../core/test/engine/toy-protocol.js';

/** The toy protocol with options and a result of its own. It publishes to `posts`. */
export const motionTo = (posts: string[] = []) =>
  defineProtocol({
    ...motionProtocol,
    prepare: ({ text, agents }) => ({
      input: { text, voters: agents.map(({ id }) => id) },
      agents,
    }),
    load: ({ input }) => input,
    publish: (_task, { context }) => posts.push(`carried in round ${context.round}`),
    result: ({ facts }) => ({ result: { status: 'carried' }, report: { facts: facts.length } }),
    verify: ({ facts }) => ({ outcome: `${facts.length} facts` }),
  });

export const motion = (text: string, agents: readonly Agent[], options: RunOptions = {}) =>
  motionTo()({ ...options, text, agents });
