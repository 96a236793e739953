import { existsSync } from 'node:fs';
import path from 'node:path';
import { sha256 } from '@plenum/core';
import { contextFiles, contextSources } from '../context-files.js';
import { runPlace, runsDir, type RunPlace } from '../run-place.js';
import { settingsFor, type DecideOptions } from './options.js';
import { checkConfined, checkOutput, checkWritable, isConfined, portablePath } from '../paths.js';
import type { StoredInput } from './plan.js';

/** Checks the options and every path, and reads the context. It writes nothing. */
export async function prepare(options: DecideOptions) {
  const { settings, agents } = settingsFor(options);
  const root = path.resolve(options.cwd ?? '.');
  const resolve = (file?: string) => (file === undefined ? null : path.resolve(root, file));
  const optionsPath = resolve(options.optionsPath);
  const allowRoot = resolve(options.allowRoot);
  const output = resolve(options.output);
  const context = (options.context ?? []).map((file) => path.resolve(root, file));
  const inputs = optionsPath === null ? context : [optionsPath, ...context];
  const place = placeFor(options, allowRoot);
  const ownFiles = [output, place.dir].filter((file) => file !== null);

  if (allowRoot !== null) {
    const read = settings.research ? [...inputs, root] : inputs;
    for (const file of read) checkConfined(allowRoot, file, 'read');
    for (const file of ownFiles) checkConfined(allowRoot, file, 'write');
  }
  if (place.dir !== null) checkWritable(place.dir, 'the run');
  if (output !== null) {
    checkOutput(options.output?.endsWith('/') ? `${output}/` : output, inputs, place.dir);
  }

  const { files, warnings } = await contextFiles(context, contextSources(options, ownFiles));
  if (output !== null && existsSync(output) && !(await place.journal.readManifest())) {
    warnings.push(`${output} exists, and the new decision will replace it.`);
  }
  const relative = (from: string | null, file: string | null) => portablePath(root, from, file);
  const input: StoredInput = {
    settings: {
      ...settings,
      context: files.map(({ name, text }) => ({ name, text: sha256(text) })),
    },
    shown: { optionsPath: relative(root, optionsPath), runDir: relative(root, place.dir) },
    output: relative(place.dir, output),
    project: settings.research ? relative(place.dir, root) : null,
  };
  const texts = [options.options, ...files.map(({ text }) => text)];
  return { input, place, agents, texts, warnings };
}

/** A run that was given no directory keeps to the allowed root, even if its project does not. */
function placeFor(options: DecideOptions, allowRoot: string | null): RunPlace {
  const place = runPlace('decide', options);
  const isGiven = options.runDir !== undefined;
  if (isGiven || allowRoot === null || place.dir === null || isConfined(allowRoot, place.dir)) {
    return place;
  }
  const runDir = path.join(runsDir(allowRoot), path.basename(place.dir));
  return runPlace('decide', { ...options, runDir });
}
