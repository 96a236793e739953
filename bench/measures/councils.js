import path from 'node:path';
import { median } from '../support/sampling.js';
import { BENCH, withStage } from '../support/stage.js';

const PROGRAM = path.join(BENCH, 'programs/councils.js');

export const measure = () =>
  withStage(({ peakMemory }) => {
    const peaks = [1, 2, 3].map(() => peakMemory(PROGRAM));
    return [
      {
        what: '1,000 councils at once in one process, peak memory',
        most: 300,
        unit: ' MiB',
        value: median(peaks),
        detail: `five seats each; highest of three runs ${Math.max(...peaks).toFixed(0)} MiB`,
      },
    ];
  });
