import fs from 'node:fs';
import { deliver } from './turn.mjs';

fs.writeFileSync(`${process.env.HOME}/prompt`, fs.readFileSync(0));
deliver();
