// Builds elements without ever parsing markup, so that all text stays text and any content security policy is met.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined | ((event: never) => unknown)>;

const present = (children: Child[]) => children.filter((child): child is Node | string => Boolean(child));

/** A function is a listener for the event of that name. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value as EventListener);
    else if (value !== undefined && (value !== false || name.startsWith('aria-')))
      element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

export const fill = (parent: Element, ...children: Child[]) => parent.replaceChildren(...present(children));

const ICONS = {
  left: 'm15 5-7 7 7 7',
  right: 'm9 5 7 7-7 7',
  close: 'm6 6 12 12M18 6 6 18',
  minus: 'M6 12h12',
  plus: 'M6 12h12M12 6v12',
  check: 'm5 13 4.5 4.5L19 7',
  calendar: 'M4 6h16v14H4zM4 10.5h16M8.5 3.5v4m7-4v4',
  clock: 'M12 3.5a8.5 8.5 0 1 0 .01 0M12 7.5V12l3 2',
  person: 'M12 4a4 4 0 1 0 .01 0M4.5 20.5c.5-7.5 14.5-7.5 15 0',
  ticket: 'M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4zM14.5 9v1m0 4v1',
  place: 'M12 21c-11-9.5-6.5-17.5 0-17.5S23 11.5 12 21m0-13.5a2.5 2.5 0 1 0 .01 0',
  note: 'M4 5h16v11h-9l-4.5 4v-4H4z',
  card: 'M3 6h18v12H3zM3 10h18',
  send: 'M12 19V5m-6 6 6-6 6 6',
};
export type Icon = keyof typeof ICONS;

export function icon(name: Icon): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('aria-hidden', 'true');
  svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', ICONS[name]);
  return svg;
}
