import fs from 'node:fs';
import { deliver } from './turn.mjs';

fs.closeSync(0);
deliver();
