// Loaded with --require. Makes a point of every change to a file, a repository or a forge.
const childProcess = require('node:child_process');
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const path = require('node:path');
const { begin, somethingElseHappened } = require('./points.cjs');

const WRITES = ['writeFile', 'appendFile'];
const CHANGES = ['rename', 'rm', 'rmdir', 'unlink', 'mkdir', 'mkdtemp', 'truncate', 'link'];
/** Any other git command counts as a change. */
const QUERY =
  /^(?:rev-|ls-|diff|cat-file|for-each-ref|check-|status|log|show|merge-base|var|config|worktree list|remote(?: get-url|$))|--dry-run/;

const original = { ...fs };
/** What a write that is cut short leaves: nothing of a few bytes, and half of more. */
const half = (data) => Buffer.from(data).subarray(0, data.length < 64 ? 0 : data.length >> 1);
let isInside = false;

/** Node builds some of these functions from others, which must not count twice. */
function alone(work) {
  const before = isInside;
  isInside = true;
  try {
    return work();
  } finally {
    isInside = before;
  }
}

function operation(name, [target, second, options]) {
  if (isInside || typeof target !== 'string') return undefined;
  const file = path.resolve(name === 'rename' ? second : target);
  const exists = fs.existsSync(file);
  if (name === 'mkdir' ? exists : /^(?:rm|unlink)/.test(name) && !exists) return undefined;
  const isWrite = WRITES.includes(name);
  const isFact = name === 'appendFile' && file.endsWith('journal.jsonl');
  const advances = isFact && !second.includes('"turn.failed"') && second !== '\n';
  const moments = begin(`${name} ${file}`, { needsSpace: isWrite, advances });
  const flag = name === 'appendFile' ? 'a' : options?.flag;
  if (isWrite)
    moments.during(() => alone(() => original.writeFileSync(file, half(second), { flag })));
  return moments;
}

async function awaited(moments, work) {
  const result = await work();
  moments?.after();
  return result;
}

for (const name of [...WRITES, ...CHANGES]) {
  fs[`${name}Sync`] = (...args) => {
    const moments = operation(name, args);
    const result = alone(() => original[`${name}Sync`](...args));
    moments?.after();
    return result;
  };
  fs[name] = (...args) => {
    const moments = operation(name, args);
    const done = args.pop();
    alone(() =>
      original[name](...args, (error, result) => {
        if (!error) moments?.after();
        done(error, result);
      }),
    );
  };
  const promised = fs.promises[name];
  fs.promises[name] = (...args) => awaited(operation(name, args), () => promised(...args));
}

// Writes through a descriptor are known by the file that it was opened for.
const creates = (flags) => /w/.test(String(flags));
fs.openSync = (file, flags, ...rest) => {
  const moments = creates(flags) ? operation('create', [file]) : undefined;
  const descriptor = original.openSync(file, flags, ...rest);
  moments?.after();
  return descriptor;
};
fs.open = (file, ...rest) => {
  const moments = creates(rest[0]) ? operation('create', [file]) : undefined;
  const done = rest.pop();
  original.open(file, ...rest, (error, descriptor) => {
    if (!error) moments?.after();
    done(error, descriptor);
  });
};
const { open } = fs.promises;
fs.promises.open = async (file, ...rest) => {
  const handle = await open(file, ...rest);
  for (const name of WRITES) {
    const write = handle[name].bind(handle);
    handle[name] = (...args) => awaited(operation(name, [file, ...args]), () => write(...args));
  }
  return handle;
};

const { spawn } = childProcess;
childProcess.spawn = (command, args, options) => {
  const line = args
    .join(' ')
    .replace(/^(?:-c \S+ |--\S+ )+/, '')
    .replace(/ -m [^]*/, '');
  if (command !== 'git') somethingElseHappened();
  if (command !== 'git' || QUERY.test(line)) return spawn(command, args, options);
  const advances = line.startsWith('commit ');
  const moments = begin(`git ${line} in ${options.cwd}`, { needsSpace: true, advances });
  return spawn(command, args, options).once('close', (code) => moments.after(code === 0));
};

const { fetch } = globalThis;
globalThis.fetch = (url, init = {}) => {
  const { method = 'GET', body = '' } = init;
  if (method === 'GET') return fetch(url, init);
  // A resumed run leaves out what was sent already, so a request is known by what it says.
  const words = String(body).replace(/\w*\d\w*|\b[a-f]{7,}\b/g, '');
  const digest = createHash('sha256').update(words).digest('base64url').slice(0, 5);
  const moments = begin(`forge ${method} ${new URL(url).pathname} ${digest}`);
  return awaited(moments, () => fetch(url, init));
};

syncBuiltinESMExports();
module.exports = { alone };
