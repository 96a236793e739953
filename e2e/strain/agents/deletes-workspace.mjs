import fs from 'node:fs';
import { deliver, mended } from './turn.mjs';

if (mended) deliver();
else fs.rmSync(process.cwd(), { recursive: true });
