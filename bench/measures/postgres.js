import { fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { startServer } from '../../e2e/postgres/support/server.js';
import { interleave, ms } from '../support/sampling.js';
import { BENCH, withStage } from '../support/stage.js';

const ENGINES = ['plenum', 'sync', 'async', 'empty'];
const program = (name) => path.join(BENCH, 'programs', name);

/** Each engine gets a process, since LangGraph's AsyncLocalStorage slows every promise in its own. */
async function timeRounds(url, env) {
  const engines = {};
  const children = [];
  for (const name of ENGINES) {
    const child = fork(program('postgres-rounds.js'), [url, name], { env });
    const answer = () =>
      new Promise((resolve, reject) => {
        child.removeAllListeners('exit').once('exit', () => reject(new Error(`${name} failed.`)));
        child.once('message', resolve);
      });
    await answer();
    children.push(child);
    engines[name] = () => child.send('hold a council') && answer();
  }
  // A service runs warm, so the first samples are dropped.
  await interleave(20, engines);
  const medians = await interleave(60, engines);
  await Promise.all(children.map((child) => child.kill() && once(child, 'exit')));
  return medians;
}

export const measure = () =>
  withStage(async ({ env, node }) => {
    const server = startServer();
    const { plenum, sync, async, empty } = await timeRounds(server.url, env);
    const { few, many } = JSON.parse(node(program('postgres-reads.js'), server.url).stdout);
    server.remove();
    return [
      {
        what: "A council's round on Postgres, times faster than LangGraph JS",
        least: 2,
        value: Math.min(sync, async) / plenum,
        detail: `${ms(plenum)} against ${ms(async)}; "sync" ${ms(sync)}; empty steps ${ms(empty)}`,
      },
      {
        what: "One run's result on Postgres, among 10,000 runs against 100",
        most: 1.5,
        value: many / few,
        detail: `${ms(many)} against ${ms(few)}`,
      },
    ];
  });
