// Runs the bin's main bundle with the bytecode that V8 made for the same command before, which
// shortens a start. The cache lies beside the bundle, so it is trusted no more than the code.
const fs = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

const BUNDLES = path.join(__dirname, 'cli');
const USAGE_ERROR = 2;
/** Each takes up to 2 MiB. */
const MOST_CACHES = 12;
/** These run so little of a command that their bytecode would not serve it. */
const TRIAL_FLAGS = ['--help', '-h', '--dry-run'];

const importModule = (url) => import(url);
const loaded = new Map();

function load(name) {
  if (!loaded.has(name)) loaded.set(name, evaluate(path.join(BUNDLES, name), name === 'main.js'));
  return loaded.get(name);
}

function evaluate(filename, isCached) {
  const cacheFile = cacheFileOf(filename);
  const cachedData = isCached ? attempt(() => fs.readFileSync(cacheFile)) : undefined;
  const script = new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  if (isCached && (!cachedData || script.cachedDataRejected)) {
    process.once('exit', (code) => {
      if (code === USAGE_ERROR || TRIAL_FLAGS.some((flag) => process.argv.includes(flag))) return;
      attempt(() => saveCache(cacheFile, script));
    });
  }
  const module = { exports: {} };
  script.runInThisContext()(module, module.exports, require, filename, load, importModule);
  return module.exports;
}

/** V8 itself checks only the length of the source. */
function cacheFileOf(filename) {
  const verb = /^[a-z][a-z-]*$/.exec(process.argv[2] ?? '')?.[0] ?? 'other';
  const built = Math.round(fs.statSync(filename).mtimeMs);
  return `${filename}.${verb}.${built}.${process.version}-${process.arch}.cache`;
}

function saveCache(file, script) {
  fs.accessSync(BUNDLES, fs.constants.W_OK);
  const draft = `${file}.${process.pid}.cache`;
  try {
    fs.writeFileSync(draft, script.createCachedData(), { flag: 'wx', mode: 0o644, flush: true });
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
  removeOldCaches();
}

function removeOldCaches() {
  const caches = fs
    .readdirSync(BUNDLES)
    .filter((name) => name.endsWith('.cache'))
    .map((name) => path.join(BUNDLES, name))
    .sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  for (const file of caches.slice(MOST_CACHES)) fs.rmSync(file, { force: true });
}

/** Without a cache, as in a folder that is read-only, Plenum only starts more slowly. */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

exports.load = load;
