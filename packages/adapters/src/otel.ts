// `plenum/otel`: traces of runs. It needs the peer `@opentelemetry/api`, and nothing of Node's.
export { openTelemetry, type OpenTelemetryOptions } from './tracing/open-telemetry.js';
