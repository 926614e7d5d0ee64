import { type Api, Refusal } from './api.ts';
import { iconButton } from './controls.ts';
import { formatsFor } from './dates.ts';
import { type Child, fill, h } from './dom.ts';
import { english, type Words } from './english.ts';
import { german } from './german.ts';
import type { Venue } from './types.ts';

export interface Speech {
  language: 'en' | 'de';
  words: Words;
  format: ReturnType<typeof formatsFor>;
}

/** The first of these languages that the widget speaks. Dates follow the browser's region where that fits. */
export function speechFor(wanted: (string | undefined)[]): Speech {
  const tags = [...wanted, ...navigator.languages].map((tag) => tag?.slice(0, 2).toLowerCase());
  const language = tags.find((tag) => tag === 'en' || tag === 'de') ?? 'en';
  const locale = navigator.languages.find((tag) => /^\w\w(-\w\w)?$/.test(tag) && tag.startsWith(language));
  return { language, words: language === 'de' ? german : english, format: formatsFor(locale ?? `${language}-DE`) };
}

/** Reasons that are all the same to a guest. */
const ALIKE: Record<string, string> = {
  blocked: 'full',
  pacing: 'full',
  hold_limit: 'full',
  not_a_seating_time: 'closed',
  inactive: 'off',
};

export function wordProblem({ problems }: Words, problem: unknown): string {
  if (problem instanceof Error) console.warn('Portico:', problem.message);
  const reason = problem instanceof Refusal ? problem.reason : String(problem);
  return (problems as Record<string, string>)[ALIKE[reason] ?? reason] ?? problems.unknown;
}

/** Shows one screen at a time, and runs what the guest does there. */
export class Frame implements Speech {
  readonly language;
  readonly words;
  readonly format;
  readonly api;
  readonly venue;
  readonly element = h('div', { class: 'screen stack' });
  /** Shows the first screen of a new booking. */
  readonly start;
  readonly #alert = h('p', { class: 'banner bad', role: 'alert' });
  #busy = false;

  constructor(speech: Speech, api: Api, venue: Venue, start: (frame: Frame) => Promise<void>) {
    ({ language: this.language, words: this.words, format: this.format } = speech);
    this.api = api;
    this.venue = venue;
    // A complaint goes once the guest does something about it.
    for (const type of ['input', 'click']) this.element.addEventListener(type, () => fill(this.#alert), true);
    this.start = () => this.run(() => start(this));
  }

  /** Takes the focus, except for the first screen: a page must not jump to the widget as it loads. */
  show(title: string, back: (() => unknown) | undefined, ...content: Child[]): void {
    const isFirst = !this.element.hasChildNodes();
    const heading = h('h2', { tabindex: -1 }, title);
    fill(this.#alert);
    fill(
      this.element,
      h('div', { class: 'title' }, back && iconButton('left', this.words.back, back), heading),
      this.#alert,
      ...content,
    );
    if (isFirst) return;
    heading.focus({ preventScroll: true });
    heading.scrollIntoView({ block: 'nearest' });
  }

  /** Takes an error, or a reason. A field that it names gets the focus. */
  complain(problem: unknown): void {
    fill(this.#alert, wordProblem(this.words, problem));
    const name = problem instanceof Refusal ? problem.reason : '';
    this.element.querySelector<HTMLElement>(`[name="${name}"]`)?.focus();
    this.#alert.scrollIntoView({ block: 'nearest' });
  }

  /** One at a time, so that a double click books once. Says whether it succeeded. */
  async run(work: () => Promise<unknown>): Promise<boolean> {
    if (this.#busy) return false;
    this.#busy = true;
    this.element.ariaBusy = 'true';
    fill(this.#alert);
    try {
      await work();
      return true;
    } catch (error) {
      this.complain(error);
      return false;
    } finally {
      this.#busy = false;
      this.element.ariaBusy = null;
    }
  }

  money(amount: number, currency = this.venue.currency): string {
    return this.format.money(amount, currency);
  }

  phoneLink(): Child {
    const { phone } = this.venue;
    return phone && h('a', { href: `tel:${phone.replace('(0)', '').replace(/[^+\d]/g, '')}` }, phone);
  }
}
