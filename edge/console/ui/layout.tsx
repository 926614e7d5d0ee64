import type { ComponentChildren } from 'preact';
import { words } from '../core/format.ts';
import { href } from '../core/router.ts';

export type Tone = 'good' | 'warn' | 'bad' | 'plain';

interface Headed {
  title?: string;
  about?: ComponentChildren;
  /** Buttons beside the title. */
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

/** The frame of a page. `parent` is the path and title of the page above it. */
export function Screen({ title, about, tools, parent, children }: Headed & { parent?: [string, string] }) {
  return (
    <>
      <header class="heading">
        <div>
          {parent && <a href={href(parent[0])}>‹ {parent[1]}</a>}
          <h1>{title}</h1>
          {about && <p>{about}</p>}
        </div>
        {tools && <div class="buttons">{tools}</div>}
      </header>
      {children}
    </>
  );
}

export function Card({ title, about, tools, children }: Headed) {
  return (
    <section class="card">
      {title && (
        <div class="heading">
          <div>
            <h2>{title}</h2>
            {about && <p>{about}</p>}
          </div>
          {tools && <div class="buttons">{tools}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

export interface Tab {
  path: string;
  title: string;
  show: () => ComponentChildren;
}

/** Each tab has an address of its own under `base`. The first is shown unless `current` names another. */
export function Tabs({ base, current, tabs }: { base: string; current?: string; tabs: Tab[] }) {
  const shown = tabs.find(({ path }) => path === current) ?? tabs[0];
  return (
    <>
      <nav class="tabs" aria-label="Sections">
        {tabs.map((tab) => (
          <a key={tab.path} href={href(base, tab.path)} aria-current={tab === shown ? 'page' : undefined}>
            {tab.title}
          </a>
        ))}
      </nav>
      <div class="stack" key={shown?.path}>
        {shown?.show()}
      </div>
    </>
  );
}

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: ComponentChildren }) {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** A value of an enumeration, in words. */
export function Status({ value, tones }: { value: string; tones: Record<string, Tone | undefined> }) {
  return <Badge tone={tones[value]}>{words(value)}</Badge>;
}

export function OnOff({ on, labels = ['Active', 'Off'] }: { on: boolean; labels?: [string, string] }) {
  return <Badge tone={on ? 'good' : 'plain'}>{labels[on ? 0 : 1]}</Badge>;
}

export function Notice({ tone = 'plain', children }: { tone?: Tone; children: ComponentChildren }) {
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : undefined}>
      {children}
    </div>
  );
}

/** A main text with a quieter one below it. */
export function Lines({ children, below }: { children: ComponentChildren; below?: ComponentChildren }) {
  return (
    <span class="lines">
      <span>{children}</span>
      {below && <small>{below}</small>}
    </span>
  );
}

/** A row of large figures, each above its label. */
export function Figures({ figures }: { figures: Record<string, string | undefined> }) {
  const given = Object.entries(figures).filter(([, value]) => value !== undefined);
  return (
    <div class="figures">
      {given.map(([label, value]) => (
        <p key={label}>
          <strong>{value}</strong> {label}
        </p>
      ))}
    </div>
  );
}

/** Labelled values. Empty ones are left out. */
export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  const given = Object.entries(facts).filter(([, value]) => value === 0 || Boolean(value));
  return (
    <dl class="facts">
      {given.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
