import { github } from './github/github.js';
import { gitlab } from './gitlab/gitlab.js';

export const FORGES = { github, gitlab };
