// Prints what each step has changed in the objects that all code in a process shares.
import fs from 'node:fs';

const shared = { globalThis, process, fs, 'fs.promises': fs.promises, env: process.env };
for (const kind of [Object, Array, String, Promise, Error]) {
  Object.assign(shared, { [kind.name]: kind, [`${kind.name}.prototype`]: kind.prototype });
}

function look() {
  const entries = Object.entries(shared).flatMap(([name, object]) =>
    Reflect.ownKeys(object).map((key) => [`${name}.${String(key)}`, object[key]]),
  );
  const listeners = process
    .eventNames()
    .map((it) => [`on ${String(it)}`, process.listenerCount(it)]);
  return new Map([...entries, ...listeners]);
}

async function changesBy(step) {
  const before = look();
  await step();
  const after = look();
  const names = new Set([...before.keys(), ...after.keys()]);
  return [...names].filter((name) => !Object.is(before.get(name), after.get(name)));
}

// Node makes some of its own globals when they are first read.
look();
const program = () => import('./deliberate.js');
const changes = {
  importing: await changesBy(program),
  inMemory: await changesBy(async () => (await program()).deliberate()),
  onDisk: await changesBy(async () => (await program()).deliberate((name) => ({ runDir: name }))),
  // A change that is sure to happen shows that one would be seen.
  control: await changesBy(() => (globalThis.changed = true)),
};
console.log(JSON.stringify(changes));
