import { it } from '@jest/globals';
import { transportContract } from '@plenum/adapters/testing';
import { giteaProject } from './support/project.js';

for (const { name, run } of transportContract(async () => (await giteaProject()).connect))
  it(name, run);
