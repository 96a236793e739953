import { machine } from './machine.js';
import { modelServer } from './model-server.js';

/** One CLI on a scratch machine. `stage.script` is its model, and `take` gives an agent a turn. */
export async function stageFor(test, name) {
  const stage = {};
  const { url, requests } = await modelServer(test, (request) => stage.script(request));
  Object.assign(stage, machine(test, { [name]: url }), { requests });

  stage.take = (agent, request) => take(agent, { cwd: stage.project, ...request });
  return stage;
}

export async function take(agent, { output = null, schema = null, ...request }) {
  const turn = { id: 't', protocol: 'test', kind: 'test', agent: agent.id, round: 1, attempt: 1 };
  let log = '';
  const result = await agent.launcher.launch({
    turn: { ...turn, problems: [], output, schema, data: {} },
    prompt: 'Take your turn.',
    timeoutMs: 120_000,
    onOutput: (_stream, text) => (log = (log + text).slice(-6000)),
    ...request,
  });
  return { ...result, log: `${JSON.stringify(result)}\n${log}` };
}
