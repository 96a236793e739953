import { sha256 } from '../documents/hash.js';
import { byteLength } from '../documents/text.js';
import { messageOf, PlenumError, rethrowOutage, UsageError } from '../engine/errors.js';
import type { Journal, StoredParent } from '../engine/journal.js';
import { isObject } from '../engine/json.js';
import { LIMITS } from '../engine/limits.js';
import type { AnyDefinition, Parent, Plan } from './definition.js';
import { hostOf, type FileOptions, type RunPlace } from './host.js';
import { contextScrubber } from './inputs.js';
import { invalidOption, type RunOptions } from './options.js';
import { parentText } from './parent-text.js';
import { candidatesFor } from './places.js';

type From = string | Journal;

/** The finished run that `from` names, for a protocol that wants more of it than its digest. */
export async function readParent(from: From, options: RunOptions): Promise<Parent> {
  return (await openParent(from, options)).asParent();
}

/** The plan of a call that has `from`, with what the run will keep of its parent. */
export async function planFrom(
  from: From,
  protocol: AnyDefinition,
  options: RunOptions,
  place: RunPlace,
): Promise<Plan> {
  if (typeof from === 'string' ? from === '' : !isObject(from) || !('readManifest' in from)) {
    throw invalidOption('`from` names no run.', 'Give an id, a slug, a directory or a journal.');
  }
  const host = hostOf(options);
  const kept = await storedParent(protocol, options, place);
  const earlier = await openParent(from, options, protocol).catch((error: unknown) => {
    // A resumed run has stored what it needs, so its parent may have been deleted since.
    if (!kept || !namesOf(from, protocol, options).includes(kept.reference)) throw error;
  });
  if (!earlier) return protocol.prepare(options, host, place);

  if (!kept) await checkOutputSparesParent(earlier.place, options);

  const { report, maker } = earlier;
  const told = contextScrubber(options)(parentText(report));
  const reference = nameOf(earlier.place, protocol, options);
  const [began] = report.calls.map(({ endedAt }) => endedAt).sort();
  const id = sha256(JSON.stringify([maker.name, report.subject, began, reference ?? told]));
  const parent: StoredParent = { protocol: maker.name, reference, id };

  if (protocol.followUp && protocol.followUp === maker.followUp) {
    return { ...(await protocol.followUp(options, host, place, await earlier.asParent())), parent };
  }
  if (byteLength(told) > LIMITS.inputBytes) {
    const next = 'Nothing is ever cut to fit. Give the part that matters as context instead.';
    const message = "The earlier run's subject and outcome are larger than 1 MiB.";
    throw new UsageError('INPUT_TOO_LARGE', message, { next });
  }
  const plan = await protocol.prepare(options, host, place);
  const warnings = [...(plan.warnings ?? [])];
  if (kept?.id === id && kept.text !== told)
    warnings.push('The earlier run has changed. This run goes on with it as it was at the start.');
  return { ...plan, warnings, parent: { ...parent, text: told } };
}

/** Opens a parent run, which must have an outcome and pass verification. It writes nothing. */
async function openParent(from: From, given: RunOptions & FileOptions, asker?: AnyDefinition) {
  // Imported late to avoid a cycle: these import every protocol, and protocols import this file.
  const { findRun, protocolsOf } = await import('./find-run.js');
  const { handleOf } = await import('./open-run.js');
  // Pass the options on, since they may say where a deck is. `journal` and `onEvent` are only for
  // the new run.
  const options = { ...given, cwd: given.cwd ?? '.', journal: undefined, onEvent: undefined };
  const { files } = hostOf(options);
  try {
    const found = await findRun(from, { ...options, cwd: given.cwd }, [
      ...(asker ? [asker] : []),
      ...protocolsOf(options),
    ]);
    const { protocol: maker, place, manifest, slug } = found;
    if (options.allowRoot !== undefined && place.dir !== null)
      files?.checkConfined(files.resolve(options.cwd, options.allowRoot), place.dir, 'read');

    const run = handleOf(found, options);
    const report = await run.report();
    const [violation] = report.verification.violations;
    const why = [violation?.file, violation?.message].filter(Boolean).join(': ');
    if (violation) throw new Error(`Its record does not hold. ${why}`);
    // A decision at an impasse has an outcome, although an answer could take it further.
    if (!report.outcome && !report.status.finished) throw unfinished();

    const asParent = async (): Promise<Parent> => {
      const result = await run.result();
      if (!result) throw refusal(from, unfinished());
      const { reference, journal } = place;
      const input = (manifest?.input ?? { slug }) as object;
      return { protocol: maker.name, reference, result, input, texts: journal.texts };
    };
    return { maker, place, report, asParent };
  } catch (cause) {
    rethrowOutage(cause);
    throw refusal(from, cause);
  }
}

/** Refuses an output that would overwrite a file of the earlier run, and so damage it. */
async function checkOutputSparesParent(
  { dir }: RunPlace,
  options: RunOptions & FileOptions,
): Promise<void> {
  const { files } = hostOf(options);
  if (!files || dir === null || typeof options.output !== 'string') return;
  const output = files.resolve(options.cwd ?? '.', options.output);
  if (files.portable(dir, dir, output) === output) return;
  // Whatever else is wrong with the output is for the protocol to say.
  if ((await files.read(output).catch(() => undefined)) === undefined) return;
  throw new UsageError('OUTPUT_IS_RUN', `The output ${output} belongs to the earlier run.`, {
    next: 'Name another file as the output.',
  });
}

function unfinished(): UsageError {
  const next = 'Take it to its end first: `plenum status` says how.';
  return new UsageError('RUN_UNFINISHED', 'It has no outcome yet.', { next });
}

/** Reports any failure to read the parent as bad input to the new run. */
function refusal(from: From, cause: unknown): UsageError {
  const known = cause instanceof PlenumError ? cause : undefined;
  const { code = 'RUN_DAMAGED', next = 'Run `plenum verify` on it, and restore it.' } = known ?? {};
  const name = typeof from === 'string' ? `"${from}"` : 'that journal';
  return new UsageError(code, `Cannot follow on from ${name}. ${messageOf(cause)}`, {
    next,
    cause,
  });
}

/** The parent on record, if this call goes on with a run that has one. */
async function storedParent({ record }: AnyDefinition, options: RunOptions, place: RunPlace) {
  const { runId } = options;
  if (!record) return (await place.journal.readManifest())?.parent;
  if (runId === undefined || !(await record.list(options)).includes(runId)) return undefined;
  return (await record.read(record.connect(runId, options).ports)).settings?.parent;
}

/** The names under which a parent would be stored, for each run that `from` may mean. */
function namesOf(from: From, protocol: AnyDefinition, options: RunOptions): (string | null)[] {
  const places = typeof from === 'string' ? candidatesFor(from, options) : [];
  return places.map((it) => (typeof it === 'string' ? it : nameOf(it, protocol, options)));
}

/**
 * The name under which a parent is stored. A directory is relative to the project. For one outside
 * the project, a shared record keeps only the folder's name, so that no local path is published.
 */
function nameOf({ reference, dir }: RunPlace, { record }: AnyDefinition, options: RunOptions) {
  const { files } = hostOf(options);
  if (!files || dir === null || reference !== dir) return reference;
  const root = files.resolve(options.cwd ?? '.');
  const path = files.portable(root, root, dir);
  return record && path === dir ? dir.replace(/^.*[\\/]/, '') : path;
}
