import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent } from 'plenum';
import { apiAgent, type ApiAgentOptions } from 'plenum/adapters';
import { scriptedSeat, type CouncilScript } from 'plenum/testing';

/** Models, named as in `anthropic:claude-haiku-4-5,ollama:qwen3`, or else scripted agents. */
export function agentsFor(models?: string): Agent[] {
  if (!models) return ['scripted-1', 'scripted-2'].map((id) => typing(scriptedSeat(id, script)));
  return models.split(',').map((name) => {
    const [provider, ...model] = name.trim().split(':');
    return apiAgent({ provider: provider as ApiAgentOptions['provider'], model: model.join(':') });
  });
}

/** One seat objects in round 2, so that the council pauses at its limit and asks the user. */
const script: CouncilScript = ({ kind, round, data }) => {
  if (kind === 'merge') return { says: 'Try it on a small share of the traffic first.' };
  const { topic, seat } = data as { topic: string; seat: { title: string; lens: string } };
  if (kind === 'position') return { says: `I weighed “${topic}” for ${seat.lens}.` };
  const objects = round === 2 && seat.title === 'Operator';
  return objects ? { objection: 'Nobody is named to watch the trial.' } : undefined;
};

/** Has a scripted agent show its reply a few letters at a time, as a model would. */
function typing({ id, launcher }: Agent): Agent {
  const launch: typeof launcher.launch = async (request) => {
    const result = await launcher.launch(request);
    for (const letters of result.text.match(/.{1,4}/gsu) ?? []) {
      request.live?.text(letters);
      await sleep(40);
    }
    return result;
  };
  return { id, launcher: { ...launcher, launch } };
}
