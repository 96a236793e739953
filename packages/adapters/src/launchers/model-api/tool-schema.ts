// Imported only by an agent that has tools. In a module of its own, a bundler keeps just this of the package.
export { asSchema } from '@ai-sdk/provider-utils';
