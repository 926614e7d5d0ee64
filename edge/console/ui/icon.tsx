const PATHS = {
  archive: 'M3 4h18v5H3zm2 5v11h14V9m-9 4h4',
  bank: 'M3 9l9-5 9 5zM6 12v5m6-5v5m6-5v5M3 20h18',
  building: 'M5 21V4h10v17m0-11h4v11M3 21h18M9 8h2m-2 4h2m-2 4h2',
  calendar: 'M4 6h16v14H4zm0 5h16M8 3v5m8-5v5',
  chart: 'M4 4v16h16M9 16v-4m4 4V8m4 8v-6',
  check: 'M5 13l4 4L19 7',
  clock: 'M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0zm-9-5v5l3 2',
  close: 'M6 6l12 12M18 6L6 18',
  cloud: 'M7 19a4 4 0 0 1-1-8 6 6 0 0 1 12-1 4.5 4.5 0 0 1-1 9z',
  code: 'M8 7l-5 5 5 5m8-10l5 5-5 5',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  document: 'M6 3h8l4 4v14H6zm3 9h6m-6 4h6',
  download: 'M12 4v11m-5-5l5 5 5-5M4 16v4h16v-4',
  folder: 'M3 5h6l2 3h10v11H3z',
  grid: 'M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z',
  home: 'M4 11l8-7 8 7v9h-5v-6H9v6H4z',
  inbox: 'M3 13l3-8h12l3 8v6H3zm0 0h5l1 3h6l1-3h5',
  key: 'M12 15a4 4 0 1 1-8 0 4 4 0 0 1 8 0zm-1-3l9-8m-3 3l3 3',
  link: 'M9 15l6-6m-4-3l1-1a4 4 0 0 1 7 7l-1 1m-5 5l-1 1a4 4 0 0 1-7-7l1-1',
  list: 'M9 6h11M9 12h11M9 18h11M4 6h1m-1 6h1m-1 6h1',
  lock: 'M5 11h14v9H5zm3 0V8a4 4 0 0 1 8 0v3',
  mail: 'M3 5h18v14H3zm0 2l9 6 9-6',
  menu: 'M4 6h16M4 12h16M4 18h16',
  plug: 'M9 3v5m6-5v5M6 8h12v3a6 6 0 0 1-12 0zm6 9v4',
  receipt: 'M6 3h12v18l-3-2-3 2-3-2-3 2zm3 5h6m-6 4h6',
  search: 'M17 11a6 6 0 1 1-12 0 6 6 0 0 1 12 0zm-1 5l4 4',
  server: 'M4 4h16v6H4zm0 10h16v6H4zm4-7h.1M8 17h.1',
  shield: 'M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6z',
  sliders: 'M4 7h16M4 17h16M9 4v6m6 4v6',
  swap: 'M4 8h15l-4-4m5 12H5l4 4',
  sync: 'M20 4v5h-5M4 20v-5h5M19 9A8 8 0 0 0 5 9m0 6a8 8 0 0 0 14 0',
  tag: 'M4 4h8l8 8-8 8-8-8zm4 4h.1',
  terminal: 'M3 5h18v14H3zm4 4l3 3-3 3m6 0h4',
  upload: 'M12 15V4M7 9l5-5 5 5M4 16v4h16v-4',
  user: 'M16 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0zM4 21c1-4 4-6 8-6s7 2 8 6',
  window: 'M3 5h18v14H3zm0 4h18',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Brand() {
  return (
    <span class="brand">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M12 2 2 7v2h20V7zM4 11h3v8H4zm6.5 0h3v8h-3zm6.5 0h3v8h-3zM2 20.5h20V23H2z" />
      </svg>
      Portico
    </span>
  );
}
