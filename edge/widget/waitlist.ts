import { button, form, submitButton } from './controls.ts';
import { type Child, h } from './dom.ts';
import type { Frame } from './frame.ts';
import { contactFields, retryKey } from './parts.ts';

interface Waiting {
  /** Lines that say what the guest waits for. */
  facts: Child[];
  choices: Child;
  /** The arguments of `waitlist_join`, but for the contact. */
  read: () => object;
  back: () => unknown;
}

export function showWaitlist(frame: Frame, { facts, choices, read, back }: Waiting): void {
  const { api, words } = frame;
  const summary = h('ul', { class: 'summary' }, ...facts);
  const contact = contactFields(frame);
  const idempotency_key = retryKey();

  async function join() {
    const { token, offer_by_mail } = await api.call<{ token: string; offer_by_mail: boolean }>('waitlist_join', {
      ...read(),
      contact: contact.read(),
      idempotency_key,
    });
    const leave = async () => {
      if (await frame.run(() => api.call('waitlist_leave', { token }))) back();
    };
    frame.show(
      words.waiting,
      undefined,
      h('p', { class: 'banner good' }, offer_by_mail ? words.waitingByMail : words.waitingByPhone),
      summary,
      button(words.another, frame.start),
      button(words.leaveWaitlist, leave, 'link'),
    );
  }

  frame.show(
    words.waitlist,
    back,
    summary,
    form(() => frame.run(join), choices, ...contact.fields, submitButton(words.waitlist)),
  );
}
