// The widget's card: the venue's name, the booking screens and, if the server offers it, the chat.
import type { Api } from './api.ts';
import { chat, CHAT_METHOD } from './chat.ts';
import { button, quiet } from './controls.ts';
import { type Child, fill, h } from './dom.ts';
import { startTickets } from './events.ts';
import { Frame, type Speech, wordProblem } from './frame.ts';
import style from './style.css' with { type: 'text' };
import { startReservation } from './tables.ts';
import type { Venue } from './types.ts';

/** Black or white, whichever can be read on `#rrggbb`. */
function inkOn(colour: string): string {
  const light = (at: number) => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2;
  return 0.2126 * light(1) + 0.7152 * light(3) + 0.0722 * light(5) > 0.18 ? '#000' : '#fff';
}

/** Gives `host` a shadow root, and returns the element in it that holds all else. */
export function isolate(host: HTMLElement, { language }: Speech, { theme, accent = '' }: DOMStringMap = {}) {
  const shadow = host.attachShadow({ mode: 'open' });
  // Unlike a style element, a constructed sheet needs no exception in the page's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  shadow.adoptedStyleSheets = [sheet];
  const root = shadow.appendChild(h('div', { class: 'root', lang: language }));
  if (theme === 'light' || theme === 'dark') root.style.colorScheme = theme;
  if (/^#[\da-f]{6}$/i.test(accent)) {
    root.style.setProperty('--accent', accent);
    root.style.setProperty('--on-accent', inkOn(accent));
  }
  return root;
}

function tabs(panels: [label: string, panel: HTMLElement][]) {
  const select = (chosen: number) => {
    panels.forEach(([, panel], index) => (panel.hidden = index !== chosen));
    buttons.forEach((each, index) => (each.ariaPressed = String(index === chosen)));
  };
  const buttons = panels.map(([label], index) => button(label, () => select(index)));
  select(0);
  return h('div', { class: 'tabs' }, ...buttons);
}

async function hasChat(api: Api): Promise<boolean> {
  const { capabilities } = await api.request<{ capabilities: { experimental?: object } }>('initialize', {
    protocolVersion: '2025-03-26',
    capabilities: {},
    clientInfo: { name: 'portico-widget', version: '1' },
  });
  return CHAT_METHOD in (capabilities.experimental ?? {});
}

const start = (frame: Frame) => (frame.venue.mode === 'events' ? startTickets(frame) : startReservation(frame));

interface Contents {
  /** The first screen, if it is not that of a new booking. There is then no chat. */
  first?: (frame: Frame) => Promise<void>;
  closeButton?: Child;
}

export function card(speech: Speech, api: Api, { first, closeButton }: Contents = {}): HTMLElement {
  const { words } = speech;
  const name = h('span', { class: 'label' }, words.onlineBooking);
  const body = h('div', { class: 'body' });
  const showAlone = (...content: Child[]) => fill(body, h('div', { class: 'screen stack' }, ...content));

  async function load() {
    showAlone(quiet(words.loading));
    try {
      const [venue, chats] = await Promise.all([api.call<Venue>('venue_info'), !first && hasChat(api)]);
      const frame = new Frame(speech, api, venue, start);
      await (first ?? start)(frame);
      if (venue.name) fill(name, venue.name, venue.address && h('small', {}, venue.address));
      const talk = chats && chat(frame);
      fill(
        body,
        talk &&
          tabs([
            [words.bookTab, frame.element],
            [words.chatTab, talk],
          ]),
        frame.element,
        talk,
      );
    } catch (error) {
      showAlone(
        h('p', { class: 'banner bad', role: 'alert' }, wordProblem(words, error)),
        button(words.tryAgain, load),
      );
    }
  }

  void load();
  return h(
    'section',
    { class: 'card', 'aria-label': words.onlineBooking },
    h('div', { class: 'top' }, name, closeButton),
    body,
  );
}
