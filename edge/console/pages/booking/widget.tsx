import { useState } from 'preact/hooks';
import { useAction } from '../../core/query.ts';
import { href } from '../../core/router.ts';
import { can } from '../../core/session.ts';
import { ActionForm } from '../../form/action-form.tsx';
import { Choice } from '../../form/pickers.tsx';
import { Copyable } from '../../ui/copy.tsx';
import { Card, Notice, Screen } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';

interface Settings {
  agentActive: boolean;
  widgetOrigins: string[];
}

/** Each is a `data-` attribute of the tag. `none` is what the widget does without it. */
const OPTIONS = [
  { name: 'mode', label: 'Placement', none: 'In the page', source: [{ value: 'button', label: 'Floating button' }] },
  {
    name: 'lang',
    label: 'Language',
    none: 'The page’s',
    source: [
      { value: 'en', label: 'English' },
      { value: 'de', label: 'German' },
    ],
  },
  {
    name: 'theme',
    label: 'Theme',
    none: 'The device’s',
    source: [
      { value: 'light', label: 'Light' },
      { value: 'dark', label: 'Dark' },
    ],
  },
];

function Snippet() {
  const [chosen, setChosen] = useState<Record<string, string>>({});
  const attributes = OPTIONS.map(({ name }) => (chosen[name] ? ` data-${name}="${chosen[name]}"` : '')).join('');
  return (
    <Card title="Snippet" about="Paste it where the widget should appear. It holds no key.">
      <div class="inline">
        {OPTIONS.map(({ name, ...choice }) => (
          <Choice
            key={name}
            {...choice}
            value={chosen[name]}
            onChange={(value) => setChosen({ ...chosen, [name]: value })}
          />
        ))}
      </div>
      <Copyable label="HTML" text={`<script src="${location.origin}/widget.js"${attributes} async></script>`} />
      {can('get_mail_settings') && (
        <small>
          Guests get confirmations once <a href={href('services', 'mail')}>mail</a> is set up, and a chat once there is
          a <a href={href('services', 'model')}>language model</a>.
        </small>
      )}
    </Card>
  );
}

export function Widget() {
  const render = (settings: Settings) => (
    <>
      {!settings.agentActive && (
        <Notice tone="warn">
          The agent is switched off, so the widget takes no bookings. <a href={href('agent')}>Open agent settings</a>
        </Notice>
      )}
      <Card title="Allowed sites" about={settings.widgetOrigins.length === 0 && 'The widget works on no site yet.'}>
        <ActionForm
          action="update_door_settings"
          record={settings}
          only={['widgetOrigins']}
          hints={{
            widgetOrigins: {
              label: 'Addresses',
              help: 'Such as https://www.example.com. With and without www are two sites.',
            },
          }}
        />
      </Card>
      <Snippet />
    </>
  );
  return (
    <Screen title="Widget" about="Let guests book on your own website.">
      <Loaded query={useAction<Settings>('get_door_settings')}>{render}</Loaded>
    </Screen>
  );
}
