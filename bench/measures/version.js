import { interleave, ms } from '../support/sampling.js';
import { BIN, withStage } from '../support/stage.js';

export const measure = () =>
  withStage(async ({ node }) => {
    const { plenum, empty } = await interleave(41, {
      plenum: () => node(BIN, '--version').elapsed,
      empty: () => node('-e', '0').elapsed,
    });
    const detail = `${ms(plenum)} against ${ms(empty)}`;
    return [{ what: '`--version` against `node -e 0`', most: 1.3, value: plenum / empty, detail }];
  });
