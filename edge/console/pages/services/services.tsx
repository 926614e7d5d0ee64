import { can } from '../../core/session.ts';
import { Screen, Tabs } from '../../ui/layout.tsx';
import { Analytics } from './analytics.tsx';
import { GoogleClient } from './google.tsx';
import { Mail } from './mail.tsx';
import { Model } from './model.tsx';

const OF_THE_TENANT = [
  { path: 'mail', title: 'Mail and webhook', show: () => <Mail /> },
  { path: 'model', title: 'Language model', show: () => <Model /> },
  { path: 'google', title: 'Google', show: () => <GoogleClient /> },
];
const ANALYTICS = { path: 'analytics', title: 'Web analytics', show: () => <Analytics /> };

export function Services({ path: [tab] }: { path: string[] }) {
  return (
    <Screen title="Outside services" about="All are optional. Their keys are stored sealed, and never shown again.">
      <Tabs base="services" current={tab} tabs={[...(can('get_mail_settings') ? OF_THE_TENANT : []), ANALYTICS]} />
    </Screen>
  );
}
