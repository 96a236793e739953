// Loaded only for an agent with tools. As a separate module, it lets a bundler drop the rest of the
// package.
export { asSchema } from '@ai-sdk/provider-utils';
