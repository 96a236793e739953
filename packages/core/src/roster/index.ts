export { CLI_DEFAULT, describeModel, modelFamily } from './model-family.js';
