import { ActionForm } from '../../form/action-form.tsx';
import type { Hints } from '../../form/schema.ts';
import { Card, Screen } from '../../ui/layout.tsx';
import { InWorkspace, type Workspace } from './parts.tsx';

const SECTIONS: [title: string, submit: string, fields: Hints][] = [
  [
    'Seller',
    'Save seller',
    {
      legalName: {},
      address: { input: 'lines' },
      country: { required: true },
      email: { label: 'Email address' },
      taxNumber: {},
      vatId: {},
      iban: {},
    },
  ],
  [
    'Invoicing',
    'Save invoicing',
    {
      currency: { required: true },
      smallBusiness: {},
      paymentTermDays: { label: 'Payment term', required: true },
      firstInvoiceNumber: { required: true },
    },
  ],
  [
    'Calendar',
    'Save calendar',
    {
      timeZone: { required: true, help: 'Such as Europe/Berlin. Days and weeks follow it.' },
      holidays: { help: 'Days on which nobody works, written as 2027-12-24.' },
    },
  ],
];

export function Profile() {
  const render = (profile: Workspace) => (
    <Screen title="Organisation profile" about={`What the invoices and calendars of ${profile.name} go by.`}>
      {SECTIONS.map(([title, submit, hints]) => (
        <Card key={title} title={title}>
          <ActionForm
            action="set_up_organization"
            record={profile}
            only={Object.keys(hints)}
            hints={hints}
            submit={submit}
          />
        </Card>
      ))}
    </Screen>
  );
  return <InWorkspace>{render}</InWorkspace>;
}
