/* global document, location, EventSource */
// Whatever a model or a user wrote goes into `textContent`, so it stays text.

const find = (selector) => document.querySelector(selector);
const runId = encodeURIComponent(location.hash.slice(1));
const cards = new Map();
let lastRound = 1;

async function ask(path, body) {
  const response = await fetch(path, body === undefined ? {} : { method: 'POST', body });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

function add(parent, tag, textContent = '') {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent }));
}

function sectionOf(round) {
  const known = find(`#round-${round}`);
  if (known) return known;
  const section = Object.assign(add(find('#rounds'), 'section'), { id: `round-${round}` });
  section.style.order = round;
  add(section, 'h2', `Round ${round}`);
  return section;
}

/** The card of a turn. A new attempt starts it afresh. */
function cardOf({ turn, attempt, round, role, agent }) {
  if (cards.get(turn)?.attempt === attempt) return cards.get(turn);
  const element = cards.get(turn)?.element ?? document.createElement('article');
  element.replaceChildren();
  element.className = role ? 'writing' : 'writing wide';
  add(add(element, 'h3', `${role ?? 'Facilitator'} `), 'small', agent);
  // Seats stand in the order of their titles, whoever speaks first.
  const seats = [...sectionOf(round).querySelectorAll('article:not(.wide)')];
  const next = role && seats.find((seat) => seat.textContent > element.textContent);
  if (!element.isConnected) sectionOf(round).insertBefore(element, next || null);
  return cards.set(turn, { element, attempt, text: '', body: add(element, 'p') }).get(turn);
}

/**
 * The sentences of a JSON reply, which may lack its end or, after a reload, its start. So quotes
 * cannot be paired: a sentence has spaces, which keys and ids lack, and no JSON syntax at its edges.
 */
function sentencesIn(reply) {
  const pieces = reply.match(/(?:[^"\\]|\\.)+/g) ?? [];
  const sentences = pieces.filter((text) => text.includes(' ') && !/^\s*[:,\]}]|\{\s*$/.test(text));
  return sentences
    .join('\n')
    .replaceAll('\\n', '\n')
    .replace(/\\(["\\])/g, '$1');
}

function show(event) {
  if (event.event === 'question_answered') {
    const card = Object.assign(add(sectionOf(lastRound), 'article'), { className: 'wide' });
    add(card, 'h3', 'You');
    add(card, 'p', event.text || 'Go on.');
  }
  if (!event.turn) return;
  const card = cardOf(event);
  if (event.event === 'turn_text') card.text += event.text;
  if (event.event === 'turn_completed') [card.text, lastRound] = [event.text, event.round];
  card.body.textContent = event.event === 'turn_failed' ? event.message : sentencesIn(card.text);
  if (event.cursor) card.element.classList.remove('writing');
}

/** A pause is no event, so the page asks where the run stands until it has ended. */
async function watchStanding() {
  try {
    const { question, isRunning, decisions } = await ask(`/runs/${runId}`);
    find('#problem').textContent = '';
    find('#pause').hidden = isRunning || decisions !== null;
    find('#pause p').textContent = question ?? 'The council has stopped.';
    find('#pause input').hidden = question === null;
    find('#outcome').hidden = decisions === null;
    find('#outcome p').textContent = decisions?.join('\n');
    if (decisions !== null) return;
  } catch (error) {
    find('#problem').textContent = error.message;
  }
  setTimeout(watchStanding, 1000);
}

function onSubmit(form, act) {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    act(form.elements.text.value).catch((error) => (find('#problem').textContent = error.message));
  });
}

onSubmit(find('#start'), async (topic) => (location.hash = (await ask('/runs', topic)).id));
onSubmit(find('#pause'), async (text) => {
  await ask(`/runs/${runId}/answer`, text);
  find('#pause').reset();
  find('#pause').hidden = true;
});
globalThis.addEventListener('hashchange', () => location.reload());

if (runId) {
  const events = new EventSource(`/runs/${runId}/events`);
  events.onmessage = ({ data }) => show(JSON.parse(data));
  // A turn that was being written when the server went away is asked for again.
  events.onerror = () => cards.forEach((card) => (card.text = ''));
  watchStanding();
}

const models = await ask('/agents');
find('#agents').textContent = models.includes('scripted')
  ? 'These agents are scripted: no model is called, and they say the same of any topic.'
  : `Models: ${models.join(', ')}`;
