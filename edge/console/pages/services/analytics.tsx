import { number, period, words } from '../../core/format.ts';
import { useAction } from '../../core/query.ts';
import { href } from '../../core/router.ts';
import { can } from '../../core/session.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { RunButton } from '../../form/run-button.tsx';
import { members, NameOf } from '../../form/sources.ts';
import { Card, Facts } from '../../ui/layout.tsx';
import { showOutcome, Warnings } from '../../ui/outcome.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';

interface Source {
  provider: 'none' | 'posthog' | 'ga4';
  siteId?: number;
  signupEvent?: string;
  host?: string;
  connectedBy?: number;
}

interface Report {
  from: string;
  to: string;
  totals: Record<string, number>;
  warnings?: string[];
}

const PROVIDERS = { none: 'None', posthog: 'PostHog', ga4: 'Google Analytics 4' };
const signupEvent = { label: 'Sign-up event' };

function tested({ from, to, totals, warnings }: Report): void {
  const figures = Object.entries(totals).map(([metric, count]) => [words(metric), number(count)] as const);
  showOutcome(
    'The connection works',
    <>
      <Facts facts={{ Days: period(from, to), ...Object.fromEntries(figures) }} />
      <Warnings warnings={warnings} />
    </>,
  );
}

function Settings(source: Source) {
  const { provider, siteId, host, connectedBy } = source;
  const initialFor = (wanted: Source['provider']) =>
    provider === wanted ? { host, project: siteId, property: siteId, signupEvent: source.signupEvent } : {};
  return (
    <>
      <Facts
        facts={{
          Source: PROVIDERS[provider],
          Host: host,
          [provider === 'ga4' ? 'Property' : 'Project']: siteId,
          'Sign-up event': source.signupEvent,
          'With the consent of': connectedBy && <NameOf source={members} id={connectedBy} />,
        }}
      />
      <div class="buttons">
        {provider !== 'none' && <RunButton label="Test the connection" action="test_analytics" onDone={tested} />}
        <ActionButton
          label="Connect PostHog"
          action="connect_posthog"
          initial={initialFor('posthog')}
          hints={{ apiKey: { input: 'password' }, signupEvent }}
          submit="Save"
        />
        <ActionButton
          label="Connect Google Analytics"
          action="connect_ga4"
          text={
            <>
              It is read with <a href={href('team', 'google')}>your own Google connection</a>, which must allow that.
            </>
          }
          initial={initialFor('ga4')}
          hints={{ signupEvent }}
          submit="Save"
        />
        {provider !== 'none' && (
          <ActionButton label="Disconnect" action="disconnect_analytics" text="The source and its key are forgotten." />
        )}
      </div>
    </>
  );
}

function Chosen() {
  return <Loaded query={useAction<Source>('get_analytics_settings')}>{(source) => <Settings {...source} />}</Loaded>;
}

export function Analytics() {
  return (
    <Card title="Web analytics" about="Each organisation reads its page views and sign-ups from one source.">
      {can('get_analytics_settings') ? <Chosen /> : <Empty>This takes a manager or admin of an organisation.</Empty>}
    </Card>
  );
}
