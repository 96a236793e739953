// Names each moment at which a process can be stopped, the same in every run, and strikes at one.
const fs = require('node:fs');

const { openSync, writeSync } = fs;
const plan = JSON.parse(fs.readFileSync(process.env.CRASH_PLAN, 'utf8'));
const log = openSync(plan.log, 'a');
const targets = new Set(plan.targets);
const known = new Set(plan.known);
const counts = new Map();

/** Locks, logs and disposable copies. They hold no record, so each step is tried once. */
const HOUSEKEEPING = /^\w+ (?:tmp\/|.*\/logs\/|.*[./]lock\b)/;

/** Appends and commits so far, by this process and those before it. */
let { progress } = plan;
/** Whether the last moment was after an operation, and so is also the one before the next. */
let isUnchanged = false;
let hasStruck = false;
/** A fact can be read a moment before its append is counted. */
let isAppending = false;

const note = (entry) => writeSync(log, `${JSON.stringify(entry)}\n`);

function stable(text) {
  return text
    .replaceAll(`${plan.base}/`, '')
    .replace(/127\.0\.0\.1:\d+/g, 'forge')
    .replace(/[\da-f]{8}-[\da-f-]{27}|\b[\da-f]{7,}\b/g, '#')
    .replace(/(plenum-[a-z]+-)(?:\d+-(?:\w{6})?|\w{6})/g, '$1#')
    .replace(/(plenum-copies-#\/)[a-zA-Z\d]{6}\b/g, '$1#')
    .replace(/(\.plenum-|owner\.)\d+/g, '$1#');
}

function fillDisk() {
  const filler = openSync(plan.filler, 'w');
  try {
    for (;;) writeSync(filler, Buffer.alloc(1 << 20));
  } catch (error) {
    if (error.code !== 'ENOSPC') throw error;
  }
}

/** Announces an operation that is about to start, and returns its later moments. */
function begin(description, { needsSpace = false, advances = false } = {}) {
  const name = stable(description);
  const isHousekeeping = HOUSEKEEPING.test(name);
  const kind = name
    .replace(/^(\w+ tmp\/[^/]+\/).*/, '$1')
    .replace(/(?<=\/logs\/)\d[^/]*/, 'call')
    .replace(/\d+/g, 'N');
  const place = `${progress} ${name}`;
  counts.set(place, (counts.get(place) ?? 0) + 1);
  const label = isHousekeeping ? kind : `${place} (${counts.get(place)})`;

  const reach = (moment, prepare, isListed = true) => {
    if (hasStruck || (plan.fault === 'full disk' && !(needsSpace && moment === 'before'))) return;
    // Nothing reads a draft, so half of one is tried once for each sort of file.
    const isOnce = moment === 'during' && name.endsWith('.tmp');
    const point = { point: `${moment} ${isOnce ? kind : label}`, kind: `${moment} ${kind}` };
    if (!isListed && !targets.has(point.point)) return;
    // What only a recovering process does is in no list, so it is struck when first seen.
    hasStruck = targets.has(point.point) || (known.size > 0 && !known.has(point.kind));
    note({ ...point, struck: hasStruck });
    if (!hasStruck) return;
    if (plan.fault === 'full disk') return fillDisk();
    prepare?.();
    process.kill(process.pid, 'SIGKILL');
  };

  const isFact = advances && name.startsWith('appendFile');
  if (isFact) isAppending = true;
  reach('before', undefined, plan.fault === 'full disk' || !(isUnchanged || isHousekeeping));
  return {
    /** `tear` does the first half of the write. */
    during: (tear) => reach('during', tear),
    after(succeeded = true) {
      if (isFact) isAppending = false;
      if (advances && succeeded) note({ progress: ++progress });
      isUnchanged = !isHousekeeping;
      reach('after');
    },
  };
}

module.exports = {
  begin,
  isAppending: () => isAppending,
  isDiskFull: () => hasStruck,
  somethingElseHappened: () => (isUnchanged = false),
};
