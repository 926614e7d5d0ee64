import { iconButton } from './controls.ts';
import { addDays, firstOfMonth, weekdayOf } from './dates.ts';
import { fill, h } from './dom.ts';
import type { Frame } from './frame.ts';

interface Choice {
  chosen: string;
  first: string;
  last: string;
  isOpen: (day: string) => boolean;
  choose: (day: string) => void;
}

const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -7,
  ArrowDown: 7,
  PageUp: -28,
  PageDown: 28,
};

/** A month of days. It is one tab stop, within which the arrow keys move. */
export function calendar({ words, format }: Frame, { chosen, first, last, isOpen, choose }: Choice) {
  let cursor = chosen;
  const title = h('span', { class: 'label', 'aria-live': 'polite' });
  const earlier = iconButton('left', words.previousMonth, () =>
    moveTo(firstOfMonth(addDays(firstOfMonth(cursor), -1))),
  );
  const later = iconButton('right', words.nextMonth, () => moveTo(firstOfMonth(addDays(firstOfMonth(cursor), 31))));
  const days = h('div', { class: 'days', keydown });

  function moveTo(day: string, focus = false) {
    cursor = day < first ? first : day > last ? last : day;
    const start = firstOfMonth(cursor);
    const monday = addDays(start, -weekdayOf(start));
    const cells: HTMLElement[] = [];
    for (let i = 0; i < 7; i++) cells.push(h('small', { 'aria-hidden': true }, format.weekday(addDays(monday, i))));
    for (let each = monday; firstOfMonth(each) <= start; each = addDays(each, 1)) {
      cells.push(each < start ? h('span') : dayButton(each));
    }
    fill(days, ...cells);
    title.textContent = format.month(start);
    earlier.ariaDisabled = String(start <= first);
    later.ariaDisabled = String(start === firstOfMonth(last));
    if (focus) days.querySelector<HTMLElement>('[tabindex="0"]')?.focus();
  }

  function dayButton(day: string) {
    const open = day >= first && day <= last && isOpen(day);
    const click = () => {
      if (!open) return;
      choose((chosen = day));
      moveTo(day, true);
    };
    const state = { 'aria-pressed': day === chosen, 'aria-disabled': !open, tabindex: day === cursor ? 0 : -1 };
    return h('button', { type: 'button', 'aria-label': format.day(day), ...state, click }, String(+day.slice(8)));
  }

  function keydown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(addDays(cursor, step), true);
  }

  moveTo(chosen);
  return h(
    'div',
    { role: 'group', 'aria-label': words.date },
    h('div', { class: 'stepper' }, title, earlier, later),
    days,
  );
}
