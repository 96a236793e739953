import { isRunId, sha256 } from '@plenum/core';
import { Context } from '@temporalio/activity';

const STEM_LENGTH = 40;
const HASH_LENGTH = 32;

/**
 * The id under which the activity's run is kept. A workflow's id may be any text, and a schedule's
 * has colons. One that could not name a run gets a name that would also do as an idea's slug.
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
