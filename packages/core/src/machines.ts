export { owes, pending } from './engine/owing.js';
