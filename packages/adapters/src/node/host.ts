import type { Host } from '@plenum/core/api';
import type { DeckHost } from '@plenum/core';
import { modelAgent } from '../launchers/model-api/model-agent.js';
import { sandbox } from '../sandbox/sandbox.js';
import { subjects } from '../subjects/index.js';
import { decks } from './decks.js';
import { directories } from './directories.js';
import { files } from './files.js';
import { projects } from './projects.js';

const comments = async () => (await import('../forges/comments.js')).comments;

/** Runs in directories, files on disk, and projects in git. */
export const nodeHost: Host = {
  name: 'Node',
  get env() {
    return process.env;
  },
  directories,
  files,
  projects,
  sandbox,
  subjects,
  decks,
  comments: {
    check: async (...args) => (await comments()).check(...args),
    recall: async (...args) => (await comments()).recall(...args),
    post: async (...args) => (await comments()).post(...args),
  },
  models: (id, model) => modelAgent(id, model),
} satisfies DeckHost as Host;
