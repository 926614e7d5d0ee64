import { useEffect, useRef, useState } from 'preact/hooks';
import { organization } from './core/api.ts';
import { href, route } from './core/router.ts';
import { can, switchOrganization, type User } from './core/session.ts';
import { useStore } from './core/store.ts';
import { Choice } from './form/pickers.tsx';
import { PAGES } from './pages.ts';
import { signOut, SwitchForm } from './pages/entrance.tsx';
import { openDialog } from './ui/dialog.tsx';
import { Brand, Icon } from './ui/icon.tsx';
import { Notice, Screen } from './ui/layout.tsx';

function OrganizationSwitcher({ user }: { user: User }) {
  if (user.organizations.length < 2) return null;
  return (
    <Choice
      label="Organisation"
      source={user.organizations.map(({ id, name }) => ({ value: id, label: name }))}
      value={organization.value}
      onChange={(id) => void switchOrganization(Number(id))}
    />
  );
}

const allowedPages = () => PAGES.filter(({ needs }) => [needs].flat().some(can));

/** Sections fold, and the current page's is open. */
function Navigation({ current }: { current: string }) {
  const sections = [...Map.groupBy(allowedPages(), ({ section }) => section)];
  return (
    <nav aria-label="Pages">
      {sections.map(([section, pages]) => {
        const links = pages.map(({ path, title, icon }) => (
          <a key={path} href={href(path)} aria-current={path === current ? 'page' : undefined}>
            <Icon name={icon} /> {title}
          </a>
        ));
        if (!section) return links;
        return (
          <details key={section} open={pages.some(({ path }) => path === (current || 'connect'))}>
            <summary>{section}</summary>
            {links}
          </details>
        );
      })}
    </nav>
  );
}

function SupportNotice({ support, user }: { support: string; user: User }) {
  const ask = () => openDialog('Switch to a user', (close) => <SwitchForm onDone={close} />);
  return (
    <Notice tone="warn">
      {support} is acting as <strong>{user.actor}</strong>. The logs name both.{' '}
      <button type="button" class="link" onClick={ask}>
        Switch user
      </button>
    </Notice>
  );
}

export function Shell({ user, support }: { user: User; support?: string }) {
  const address = useStore(route);
  const [path = '', ...rest] = address;
  const page = allowedPages().find((each) => each.path === path);
  const [menuIsOpen, setMenuIsOpen] = useState(false);
  const main = useRef<HTMLElement>(null);
  const toContent = () => main.current?.focus({ preventScroll: true });
  useEffect(() => setMenuIsOpen(false), [address]);
  useEffect(() => {
    document.title = `${page?.title ?? 'Not found'} · Portico`;
    scrollTo(0, 0);
    toContent();
  }, [page]);

  return (
    <div class="shell">
      <aside class={menuIsOpen ? 'open' : undefined}>
        <button type="button" class="skip" onClick={toContent}>
          Skip to the content
        </button>
        <div class="top">
          <Brand />
          <button
            type="button"
            class="quiet"
            aria-label="Menu"
            aria-expanded={menuIsOpen}
            onClick={() => setMenuIsOpen(!menuIsOpen)}
          >
            <Icon name={menuIsOpen ? 'close' : 'menu'} />
          </button>
        </div>
        <OrganizationSwitcher user={user} />
        <Navigation current={path} />
        <div class="account">
          <span title={user.actor}>{user.actor}</span>
          <button type="button" class="quiet" onClick={signOut}>
            Sign out
          </button>
        </div>
      </aside>
      <main ref={main} class="stack" tabIndex={-1}>
        {support && <SupportNotice support={support} user={user} />}
        {page ? (
          <page.Component key={[user.userId, organization.value, path].join()} path={rest} />
        ) : (
          <Screen title="This page is not available" about="It does not exist, or your rights do not include it." />
        )}
      </main>
    </div>
  );
}
