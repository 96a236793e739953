// `plenum/temporal`: what a Temporal worker needs. The workflow is in `plenum/temporal/workflow`.

export { createActivities, type ActivitiesOptions } from './temporal/activities.js';
export { recipe, type Recipe } from './temporal/recipe.js';
