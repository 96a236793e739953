import { UsageError } from '../engine/errors.js';
import { isObject } from '../engine/json.js';
import type { Agent, Image } from '../engine/launcher.js';
import { MIB } from '../engine/limits.js';
import { hostOf, type FileOptions, type NamedImage } from './host.js';
import type { RunOptions } from './options.js';

/** Every call carries all the images, in base64, and vendors refuse a large request. */
const MOST = { images: 20, bytesEach: 5 * MIB, bytesInAll: 15 * MIB };
const IMAGE_PATH = /\.(?:png|jpe?g|gif|webp)$/i;
/** How each kind of file starts, in hexadecimal. */
const SIGNATURES = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
};

/** Separates the images from the rest of `context`, so that no protocol needs code for them. */
export async function takeImages(
  options: RunOptions & FileOptions,
): Promise<{ images?: Image[]; rest: RunOptions & FileOptions }> {
  const given: unknown = options.context;
  if (!options.context || !Array.isArray(given)) return { rest: options };
  const context: NonNullable<FileOptions['context']>[number][] = [];
  const found: NamedImage[] = [];
  for (const entry of options.context) {
    const image = typeof entry === 'string' ? await imageAt(entry, options) : entry;
    if (isImage(image)) found.push(image);
    else context.push(entry);
  }
  if (found.length === 0) return { rest: options };
  checkSizes(found);
  return { images: found.map(encoded), rest: { ...options, context } };
}

/** Refuses a run with images if none of its agents can see them. */
export function checkSeen(agents: readonly Agent[]): void {
  if (agents.length === 0 || agents.some(({ launcher }) => launcher.seesImages)) return;
  const ids = agents.map(({ id }) => id).join(', ');
  throw new UsageError('INVALID_CONTEXT', `No agent of this run can see images: ${ids}.`, {
    next: 'Use a model API that takes images, or describe them in text.',
  });
}

/** A path that is not plainly an image stays in the context, whose reader says what is wrong with it. */
async function imageAt(path: string, options: RunOptions & FileOptions) {
  const { files } = hostOf(options);
  if (!files?.readImage || !IMAGE_PATH.test(path)) return undefined;
  const { cwd = '.', allowRoot, output } = options;
  const file = files.resolve(cwd, path);
  if (allowRoot !== undefined) files.checkConfined(files.resolve(cwd, allowRoot), file, 'read');
  if (output !== undefined) files.checkOutput(files.resolve(cwd, output), [file], null);
  const found = await files.readImage(file, options, MOST.bytesEach + 1);
  return found && mediaTypeOf(found.image) ? found : undefined;
}

function isImage(entry: unknown): entry is NamedImage {
  return isObject(entry) && typeof entry.name === 'string' && ArrayBuffer.isView(entry.image);
}

function checkSizes(images: readonly NamedImage[]): void {
  const large = images.find(({ image }) => image.length > MOST.bytesEach);
  const bytes = images.reduce((sum, { image }) => sum + image.length, 0);
  if (!large && images.length <= MOST.images && bytes <= MOST.bytesInAll) return;
  const message = large
    ? `The image ${large.name} is larger than ${MOST.bytesEach / MIB} MiB.`
    : `The context has more than ${MOST.images} images, or ${MOST.bytesInAll / MIB} MiB of them.`;
  throw new UsageError('INPUT_TOO_LARGE', message, { next: 'Give fewer or smaller images.' });
}

function encoded({ name, image }: NamedImage): Image {
  const mediaType = mediaTypeOf(image);
  if (!mediaType) {
    throw new UsageError('INVALID_CONTEXT', `The image ${name} is no PNG, JPEG, GIF or WebP.`, {
      next: "Convert it to one of those, and pass the file's bytes.",
    });
  }
  let binary = '';
  // In chunks, because a function call takes a limited number of arguments.
  for (let at = 0; at < image.length; at += 8192)
    binary += String.fromCharCode(...image.subarray(at, at + 8192));
  return { name, mediaType, base64: btoa(binary) };
}

function mediaTypeOf(bytes: Uint8Array): string | undefined {
  const start = Array.from(bytes.subarray(0, 12), (byte) => byte.toString(16).padStart(2, '0'));
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start.join('')))?.[0];
}
