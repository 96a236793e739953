import path from 'node:path';
import { startServer } from '../../e2e/postgres/support/server.js';
import { interleave, ms } from '../support/sampling.js';
import { BENCH, withStage } from '../support/stage.js';

const ENGINES = ['plenum', 'sync', 'async', 'empty'];

export const measure = () =>
  withStage(async ({ node }) => {
    const server = startServer();
    const run = (program, ...args) =>
      JSON.parse(node(path.join(BENCH, 'programs', program), server.url, ...args).stdout);
    const engines = ENGINES.map((name) => [name, () => run('postgres-rounds.js', name)]);
    const { plenum, sync, async, empty } = await interleave(3, Object.fromEntries(engines));
    const { few, many } = run('postgres-reads.js');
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
