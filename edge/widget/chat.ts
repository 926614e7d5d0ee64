// The server runs the conversation. This sends each message, with the sealed state of the answer before.
import { unless } from './api.ts';
import { manageLink, payment, referenceLine } from './booking.ts';
import { form, quiet } from './controls.ts';
import { h, icon } from './dom.ts';
import { type Frame, wordProblem } from './frame.ts';
import { retryKey, summary } from './parts.ts';
import type { Booking } from './types.ts';

export const CHAT_METHOD = 'portico/chat';

interface Answer {
  reply?: string;
  problem?: string;
  changes: { result: Booking | { reference?: undefined } }[];
  state: string;
}

/** What the tools did is shown from their own results, and never on the model's word. */
function bookingCard(frame: Frame, booking: Booking) {
  const { reference, manage_token } = booking;
  const link = manage_token && h('li', {}, manageLink(frame, { reference, manage_token }));
  return h(
    'div',
    { class: 'stack tight' },
    summary(frame, booking, referenceLine(frame, booking), link),
    ...payment(frame, booking),
  );
}

export function chat(frame: Frame): HTMLElement {
  const { api, words } = frame;
  const log = h('div', { class: 'log', role: 'log', tabindex: 0, 'aria-label': words.chatTab });
  const input = h('input', {
    maxlength: 1000,
    autocomplete: 'off',
    'aria-label': words.chatMessage,
    placeholder: words.chatMessage,
  });
  const writing = h('p', { class: 'bubble quiet' }, words.chatBusy);
  let state = '';
  /** Stands in for the state in a first turn. */
  let idempotency_key = retryKey();

  function add(child: Node) {
    log.append(child);
    log.scrollTop = log.scrollHeight;
  }
  const say = (kind: string, text: string) => add(h('p', { class: kind }, text));

  async function ask(message: string): Promise<Answer> {
    const turn = () => api.request<Answer>(CHAT_METHOD, { message, state, idempotency_key }, 180);
    const answer = await unless('state', turn());
    if (answer) return answer;
    say('banner', words.chatRestarted);
    state = '';
    idempotency_key = retryKey();
    return turn();
  }

  async function send() {
    const message = input.value.trim();
    if (!message || writing.isConnected) return;
    input.value = '';
    say('bubble own', message);
    add(writing);
    try {
      const answer = await ask(message);
      ({ state } = answer);
      const cards = answer.changes.flatMap(({ result }) => (result.reference ? [bookingCard(frame, result)] : []));
      cards.forEach(add);
      if (answer.reply) say('bubble', answer.reply);
      // To try again would book twice.
      else if (cards.length > 0) say('banner', words.chatFailedAfterChange);
      else say('banner', answer.problem === 'limit' ? words.chatLimit : words.chatFailed);
    } catch (error) {
      say('banner bad', wordProblem(words, error));
      input.value ||= message;
    }
    writing.remove();
  }

  say('bubble', words.chatGreeting);
  const sendButton = h('button', { class: 'round primary', 'aria-label': words.chatSend }, icon('send'));
  return h(
    'div',
    { class: 'screen chat' },
    log,
    form(send, h('div', { class: 'title' }, input, sendButton), quiet(words.chatNotice)),
  );
}
