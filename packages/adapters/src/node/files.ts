import { createReadStream, realpathSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { decodeText, envOf, LIMITS, UsageError, type Files } from '@plenum/core';
import { readText } from '../system/confined.js';
import { ignoreAbsence } from '../system/files.js';
import { findRepository } from '../system/git-repository.js';
import { writeDurably } from '../system/replace-file.js';
import { projectFiles } from '../workspaces/project-files.js';
import { withholding } from '../workspaces/withheld.js';
import { checkConfined, checkOutput, portablePath } from './paths.js';

export const files: Files = {
  resolve: (...paths) => path.resolve(...paths),
  portable: portablePath,
  async read(file) {
    const bytes = await readFile(file).catch(ignoreAbsence);
    return bytes && (decodeText(bytes) ?? '');
  },
  write: (file, text) => writeDurably(file, text),
  checkOutput,
  checkConfined,

  async readImage(file, options, limit) {
    const base = path.resolve(options.cwd ?? '.');
    const real = existing(file);
    if (!statSync(real).isFile() || withheldIn(base)(file, real)) return undefined;
    // `readContext` says why a file cannot be read.
    const image = await buffer(createReadStream(real, { end: limit - 1 })).catch(() => undefined);
    return image && { name: nameOf(file, base), image };
  },

  async *readContext(entry, options, ownFiles) {
    const base = path.resolve(options.cwd ?? '.');
    const isWithheld = withheldIn(base);

    /** A file that the user named must be read. One in a folder may be left out. */
    function read(file: string, realPath: string) {
      const name = nameOf(file, base);
      const leftOut = (why: string) => ({
        warning: `${name} is left out of the context: it ${why}.`,
      });
      if (isWithheld(file, realPath)) {
        return leftOut('may hold secrets, or .plenumignore names it');
      }
      const reading = readText(realPath, LIMITS.inputBytes);
      if (reading.status === 'read') return { name, text: reading.text, realPath };
      const why = reading.status === 'refused' ? reading.reason : 'does not exist';
      if (file !== entry) return leftOut(why);
      throw new UsageError('INVALID_CONTEXT', `The context file ${name} ${why}.`, {
        next: 'Give text files of at most 1 MiB in all.',
      });
    }

    const real = existing(entry);
    if (!statSync(real).isDirectory()) {
      yield read(entry, real);
      return;
    }
    const repository = await findRepository(real, envOf(options)).catch(() => undefined);
    const inside = [...(await projectFiles(real, repository)).keys()].sort();
    if (inside.length === 0) yield { warning: `The context folder ${entry} holds no files.` };
    for (const name of inside) {
      const file = path.join(entry, name);
      const isOwn = ownFiles.some((own) => file === own || file.startsWith(own + path.sep));
      if (!isOwn) yield read(file, path.join(real, name));
    }
  },
};

function nameOf(file: string, from: string): string {
  return path.relative(from, file).replaceAll(path.sep, '/');
}

/** A file is kept from the agents by its own name, or by that of what it links to. */
function withheldIn(base: string): (file: string, realPath: string) => boolean {
  const withheld = withholding(base)();
  return (file, realPath) =>
    withheld(nameOf(file, base)) || withheld(nameOf(realPath, realpathSync(base)));
}

function existing(file: string): string {
  try {
    return realpathSync(file);
  } catch (cause) {
    throw new UsageError('INPUT_MISSING', `The context ${file} does not exist.`, {
      next: 'Check the path.',
      cause,
    });
  }
}
