// `/widget.js`. Its options are the data attributes of its script tag.
import { Api } from './api.ts';
import { card, isolate } from './card.ts';
import { iconButton } from './controls.ts';
import { h, icon } from './dom.ts';
import { type Speech, speechFor } from './frame.ts';

/** The server is first called when the guest opens it. A modal dialog lies above all else, and keeps the focus. */
function floating(speech: Speech, api: Api, label = speech.words.launch): Node[] {
  const dialog = h('dialog', { 'aria-label': speech.words.onlineBooking });
  const closeButton = iconButton('close', speech.words.close, () => dialog.close());
  const click = () => {
    if (!dialog.hasChildNodes()) dialog.append(card(speech, api, { closeButton }));
    dialog.showModal();
  };
  return [
    h('button', { class: 'button primary launcher', 'aria-haspopup': 'dialog', click }, icon('calendar'), label),
    dialog,
  ];
}

function mount(script: HTMLScriptElement): void {
  const options = script.dataset;
  const speech = speechFor([options.lang, script.closest<HTMLElement>('[lang]')?.lang]);
  const api = new Api(new URL(script.src).origin);
  const host = document.createElement('portico-booking');
  const root = isolate(host, speech, options);
  const target = options.target ? document.getElementById(options.target) : null;

  if (options.mode === 'button' || !(target ?? document.body.contains(script))) {
    root.append(...floating(speech, api, options.label));
    document.body.append(host);
    return;
  }
  root.append(card(speech, api));
  if (target) target.append(host);
  else script.after(host);
}

const tag = document.currentScript;
if (!(tag instanceof HTMLScriptElement)) console.warn('Portico: load widget.js with a plain script tag');
else if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', () => mount(tag));
else mount(tag);
