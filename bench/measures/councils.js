import path from 'node:path';
import { median } from '../support/sampling.js';
import { BENCH, withStage } from '../support/stage.js';

const PROGRAM = path.join(BENCH, 'programs/councils.js');

export const measure = () =>
  withStage(({ peakMemory }) => {
    const row = (what, ...flags) => {
      const peaks = [1, 2, 3].map(() => peakMemory(...flags, PROGRAM));
      const detail = `five seats each; highest of three runs ${Math.max(...peaks).toFixed(0)} MiB`;
      return { what, most: 300, unit: ' MiB', value: median(peaks), detail };
    };
    return [
      row('1,000 councils at once in one process, peak memory'),
      // With memory to spare, V8 lets garbage pile up. This shows what the councils need.
      row("The same, with Node's heap held to 192 MiB", '--max-old-space-size=192'),
    ];
  });
