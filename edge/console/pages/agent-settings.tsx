import { useAction } from '../core/query.ts';
import { ActionForm } from '../form/action-form.tsx';
import type { Hints } from '../form/schema.ts';
import { Card, Lines, OnOff, Screen } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { useEndpoints } from './endpoints.tsx';
import { OAUTH_HINTS } from './integrations/integration.ts';

const ACTION = 'update_door_settings';
const AGENT_FIELDS = ['agentActive', 'agentMode'];
const LOCK_FIELDS = ['configLockOpen'];
const OAUTH_FIELDS = Object.keys(OAUTH_HINTS);

const HINTS: Hints = {
  ...OAUTH_HINTS,
  agentActive: { help: 'While it is off, the booking, configuration and operations doors offer nothing.' },
  configLockOpen: { label: 'Open the licensee’s lock', help: 'This one is yours to open.' },
};

function ProviderLock() {
  const open = useEndpoints().data?.providerLockOpen;
  if (open === undefined) return null;
  return (
    <p>
      <Lines below={!open && 'The operator opens it with PORTICO_CONFIG_DOOR=open.'}>
        The provider’s lock <OnOff on={open} labels={['Open', 'Shut']} />
      </Lines>
    </p>
  );
}

export function AgentSettings() {
  const render = (settings: object) => {
    const form = (only: string[], submit: string) => (
      <ActionForm action={ACTION} record={settings} only={only} hints={HINTS} submit={submit} />
    );
    return (
      <>
        <Card title="Agent">{form(AGENT_FIELDS, 'Save agent settings')}</Card>
        <Card title="Locks on the configuration door" about="It answers nothing, not even reads, unless both are open.">
          <ProviderLock />
          {form(LOCK_FIELDS, 'Save lock')}
        </Card>
        <Card title="OAuth" about="For the booking and project doors. Each integration has its own settings.">
          {form(OAUTH_FIELDS, 'Save OAuth settings')}
        </Card>
      </>
    );
  };
  return (
    <Screen title="Agent settings" about="A change applies to every client’s next request.">
      <Loaded query={useAction<object>('get_door_settings')}>{render}</Loaded>
    </Screen>
  );
}
