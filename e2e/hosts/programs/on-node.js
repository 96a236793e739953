import { deliberate } from './deliberate.js';

const [dir] = process.argv.slice(2);
deliberate(dir && ((name) => ({ runDir: `${dir}/${name}` }))).then((outcome) =>
  console.log(JSON.stringify(outcome)),
);
