import { isRunId, sha256 } from '@plenum/core';
import { Context } from '@temporalio/activity';

const STEM_LENGTH = 40;
const HASH_LENGTH = 32;

/**
 * The id under which the run is stored. A workflow's id may be any text, and a schedule's has
 * colons. If it is not a valid run id, this derives one that is also a valid slug for an idea.
 */
export function ownRunId(given: string): string {
  const isWorkflowId = given === Context.current().info.workflowExecution?.workflowId;
  if (!isWorkflowId || isRunId(given)) return given;
  const words =
    given
      .slice(0, STEM_LENGTH)
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return [...words, sha256(given).slice(0, HASH_LENGTH)].join('-');
}
