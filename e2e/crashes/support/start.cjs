// Runs the bundled program from cached bytecode: the suite starts it some thousand times.
const fs = require('node:fs');
const { Script } = require('node:vm');

const { alone } = process.env.CRASH_PLAN ? require('./preload.cjs') : { alone: (work) => work() };

const [, , scenario, bundle] = process.argv;
const cache = `${bundle}.${scenario}.cache`;
const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
const source = `(require, __filename) => {${fs.readFileSync(bundle, 'utf8')}\n}`;
const script = new Script(source, { filename: bundle, cachedData });
process.once('exit', () => {
  if (cachedData) return;
  alone(() => {
    fs.writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    fs.renameSync(`${cache}.${process.pid}`, cache);
  });
});
script.runInThisContext()(require, bundle);
