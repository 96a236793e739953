// Runs the bin's bundles with the bytecode that V8 made for the same command before, which more
// than halves a start. The cache lies beside the bundle, so it is trusted no more than the code.
const fs = require('node:fs');
const path = require('node:path');
const { Script } = require('node:vm');

const USAGE_ERROR = 2;
/** After a run this long, nobody notices the look at whether its cache would be a fuller one. */
const LONG_RUN_SECONDS = 5;

const importModule = (url) => import(url);
const loaded = new Map();

function load(name) {
  if (!loaded.has(name)) loaded.set(name, evaluate(path.join(__dirname, 'cli', name)));
  return loaded.get(name);
}

function evaluate(filename) {
  const cacheFile = cacheFileOf(filename);
  const cachedData = attempt(() => fs.readFileSync(cacheFile));
  const script = new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  const cachedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
  process.once('exit', (code) => {
    if (code === USAGE_ERROR || (cachedBytes > 0 && process.uptime() < LONG_RUN_SECONDS)) return;
    attempt(() => saveCache(cacheFile, script, cachedBytes));
  });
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

function saveCache(file, script, bytesBefore) {
  fs.accessSync(path.dirname(file), fs.constants.W_OK);
  const data = script.createCachedData();
  if (data.length < bytesBefore * 1.05) return;
  const draft = `${file}.${process.pid}.cache`;
  try {
    fs.writeFileSync(draft, data, { flag: 'wx', mode: 0o644, flush: true });
    fs.renameSync(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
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
