import { UsageError } from '../../engine/errors.js';

export function refuse(code: string, message: string, next: string): never {
  throw new UsageError(code, message, { next });
}
