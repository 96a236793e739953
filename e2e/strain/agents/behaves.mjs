import fs from 'node:fs';
import { deliver } from './turn.mjs';

fs.readFileSync(0);
deliver();
