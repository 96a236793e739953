import { deliberate, overreach } from './deliberate.js';

export async function report() {
  return JSON.stringify({
    ofNode: ['process', 'Buffer', 'require'].filter((name) => name in globalThis),
    deliberated: await deliberate(),
    refused: await overreach(),
  });
}

// The handler that `workerd test` calls.
export default { test: async () => console.log(await report()) };
