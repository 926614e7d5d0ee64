import { type Child, h, icon, type Icon } from './dom.ts';

export const button = (label: string, click: () => unknown, kind = '') =>
  h('button', { type: 'button', class: `button ${kind}`, click }, label);

export const iconButton = (name: Icon, label: string, click: () => unknown) =>
  h('button', { type: 'button', class: 'round', 'aria-label': label, click }, icon(name));

export const submitButton = (label: string, kind = 'primary') => h('button', { class: `button ${kind}` }, label);

export const quiet = (...children: Child[]) => h('p', { class: 'quiet' }, ...children);

export const field = (label: string, input: HTMLElement) => h('label', { class: 'field' }, label, input);

export const line = (name: Icon, ...children: Child[]) => h('li', {}, icon(name), h('span', {}, ...children));

export function form(send: () => unknown, ...children: Child[]) {
  const submit = (event: Event) => {
    event.preventDefault();
    send();
  };
  return h('form', { class: 'stack', submit }, ...children);
}

interface Stepping {
  label: string;
  hint?: string;
  value: number;
  min: number;
  /** Asked at each step, since ticket types share one limit. */
  max: () => number;
  change: (value: number) => void;
}

/** A number between two buttons. At a limit a button stays focusable, so that the keyboard keeps its place. */
export function stepper(words: { fewer: string; more: string }, { label, hint, value, min, max, change }: Stepping) {
  const shown = h('output');
  const step = (by: number) => () => {
    if (by < 0 ? value <= min : value >= max()) return;
    change((value += by));
    refresh();
  };
  const fewer = iconButton('minus', `${label}: ${words.fewer}`, step(-1));
  const more = iconButton('plus', `${label}: ${words.more}`, step(1));
  function refresh() {
    shown.textContent = String(value);
    fewer.ariaDisabled = String(value <= min);
    more.ariaDisabled = String(value >= max());
  }
  refresh();
  const name = h('span', { class: 'label' }, label, hint && h('small', {}, hint));
  return {
    element: h('div', { class: 'stepper', role: 'group', 'aria-label': label }, name, fewer, shown, more),
    refresh,
  };
}
