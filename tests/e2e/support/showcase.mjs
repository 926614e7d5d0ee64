// Adds to the demo's data until no page of the console is empty. `name` goes wherever a person's text is shown.
import assert from 'node:assert/strict';
import { doorOf } from './booking.mjs';
import { bearer, send } from './edge.mjs';
import { shopDocument } from './shop.mjs';
import { asStaff, SATURDAY } from './venue.mjs';

/** Returns the addresses of the pages that show one record. `services` is where mail goes. */
export async function fillEveryPage(tenant, services, name) {
  const inProjects = doorOf(tenant, 'projects').call;
  const act = async (action, body, query = {}) => {
    const headers = { ...bearer(tenant.credentials.adminKey), 'x-organization': '1' };
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await tenant.postAction(`${action}?${new URLSearchParams(query)}`, text, { headers });
    assert.equal(response.status, 200, response.text);
    return response.json;
  };

  for (const kind of ['integration', 'integration_key', 'account', 'category', 'user', 'organization']) {
    await act(`update_${kind}`, { id: 1, name });
  }
  await act('create_group', { name });
  await act('create_user_key', { name, userId: 1 });
  await tenant.call('get_accounts');
  await send(tenant.url, { headers: { origin: name } });
  for (const version of [1, 2]) {
    await act('import_api_document', shopDocument({ version, title: name }), version > 1 ? { apiId: 1 } : {});
  }

  await act('update_mail_settings', { channel: 'webhook', url: `http://${services.address}/hook` });
  const contact = { name, email: 'ada@example.com' };
  await asStaff(tenant, 'booking_create', { date_from: `${SATURDAY}T23:00`, number: 2, contact, override: true });

  const { id: projectId } = await inProjects('create_project', { name, client: { name, address: 'Hafen 2\nHamburg' } });
  await inProjects('create_time_entry', { projectId, minutes: 95, description: name });
  await inProjects('create_crm_email_draft', { to: 'tim@example.com', subject: name, body: `Hello,\n\n${name}` });
  const servicePeriod = { from: '2026-12-01' };
  const lines = [{ description: name, quantity: 2, unit: 'days', unitPriceCents: 80_000 }];
  const draft = await inProjects('create_invoice', { projectId, servicePeriod, lines, note: name });
  const { id } = await inProjects('create_invoice', { projectId, servicePeriod, lines });
  const { number, issueDate } = await inProjects('finalize_invoice', { id });
  await act('record_payment', { invoiceId: id, amountCents: 90_400, note: name });
  await tenant.importStatement(
    `Date,Amount,Currency,Name,Purpose\n${issueDate},1000.00,EUR,${name},${number} ${name}\n`,
  );
  await act('upload_receipt', '%PDF', { fileName: 'hotel.pdf', vendor: name, grossCents: 21_400, vatCents: 1400 });
  await act('upload_file', 'Text', { name });
  const folder = await act('create_file_folder', { name });

  return [
    'integrations/1',
    'organizations/1',
    'apis/1',
    `invoices/${draft.id}`,
    `invoices/${id}`,
    `files/${folder.id}`,
  ].map((path) => `#/${path}`);
}
