import path from 'node:path';
import { ms } from '../support/sampling.js';
import { BENCH, withStage } from '../support/stage.js';

export const measure = () =>
  withStage(({ node }) => {
    const { stdout } = node(path.join(BENCH, 'programs/engines.js'));
    const { plenum, withSaver, withoutSaver } = JSON.parse(stdout);
    return [
      {
        what: 'A round of three agents in memory, times faster than LangGraph JS',
        least: 3,
        value: withSaver / plenum,
        detail: `${ms(plenum)} against ${ms(withSaver)}; with no saver ${ms(withoutSaver)}`,
      },
    ];
  });
