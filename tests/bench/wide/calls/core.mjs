import { apiDocument, PASSPHRASE } from '../data.mjs';
import { beginRestore, exportedParts } from '../backup.mjs';
import { connect, REDIRECT_URI } from '../oauth.mjs';
import { after } from './banking.mjs';

/** The calls that make a kind of record, where that is not `create_<kind>`. */
export const MAKERS = {
  file: 'upload_file',
  hourly_rate: 'set_hourly_rate',
  lead: 'create_crm_lead',
  oauth_app: 'register_oauth_app',
  password_link: 'invite_user',
  receipt: 'upload_receipt',
  retainer: 'set_retainer',
  user: 'invite_user',
  weekly_review: 'save_weekly_review',
};

const OPERATION = { operation: 'GET /things0/{id}' };
const newDocument = (tour) => ({ upload: apiDocument(`tour${tour.serial()}`, 50, tour.outside.url) });

async function connection(tour) {
  await connect(tour.server, (await tour.once('register_oauth_app')).clientId, tour.facts.oauthPath, tour.cookie);
  return { id: Math.max(...(await tour.fresh('list_my_oauth_connections')).items.map(({ id }) => id)) };
}

async function firstStage({ server }) {
  const parts = exportedParts(server);
  const [first, upload] = [(await parts.next()).value, (await parts.next()).value];
  return { upload, transferId: await beginRestore(server, first) };
}

async function staged({ server, facts }) {
  const [first, ...rest] = facts.emptyBackup.map((part) => Buffer.from(part, 'base64'));
  const transferId = await beginRestore(server, first);
  for (const upload of rest) await server.admin('stage_restore', { transferId, upload });
  return { transferId };
}

export const core = {
  get_shop_0: { id: '17' },
  put_shop_0: { id: '17', field0: 'new' },
  create_api: (tour) => ({ baseUrl: tour.outside.url }),
  delete_api: async (tour) => ({ id: (await tour.fresh('import_api_document')).api.id }),
  set_api_credential: { kind: 'bearer', secret: 'for-tests-only' },
  import_api_document: newDocument,
  'list_api_operations (search)': { query: 'kind 3' },
  get_api_operation: OPERATION,
  update_api_operation: (tour) => ({ ...OPERATION, description: `Reads thing ${tour.serial()}` }),
  pick_api_operations: { operations: ['PUT /things1/{id}'] },

  regenerate_integration_key: async (tour) => ({ id: await tour.freshId('create_integration_key') }),
  create_membership: async (tour) => ({ userId: await tour.freshId('invite_user'), organizationId: 1 }),
  update_membership: { role: 'manager' },
  register_oauth_app: (tour) => ({ redirectUris: [REDIRECT_URI], endpoint: tour.facts.oauthPath, deviceFlow: true }),
  save_oauth_client_document: (tour) => ({
    clientId: `https://assistant.example/${tour.serial()}.json`,
    redirectUris: [REDIRECT_URI],
  }),
  revoke_oauth_connection: connection,
  revoke_my_oauth_connection: connection,
  'list_audit_entries (of a rare tool)': { tool: 'create_tenant' },
  'list_security_events (of a rare reason)': { reason: 'origin' },
  get_security_event: { reference: 'SEC-1' },
  explain_access: { path: '/api/mcp' },

  begin_export: { passphrase: PASSPHRASE },
  read_export: async (tour) => ({ transferId: (await tour.fresh('begin_export')).transferId, part: 1 }),
  begin_restore: async (tour) => ({ passphrase: PASSPHRASE, firstPart: (await tour.fresh('begin_export')).firstPart }),
  stage_restore: firstStage,
  finish_restore: staged,

  update_mail_settings: (tour) => tour.outside.mail,
  send_test_message: after('update_mail_settings', { to: 'ada@example.com' }),
  retry_message: async (tour) => {
    await tour.fresh('booking_create');
    return { id: (await tour.fresh('list_messages', { state: 'queued' })).items[0].id };
  },
  erase_messages: (tour) => ({ recipient: `guest${tour.serial() % 100}@example.com` }),
  update_model_settings: (tour) => ({ baseUrl: tour.outside.url, chatModel: 'chat', apiKey: 'for-tests-only' }),
  disconnect_model: after('update_model_settings'),
  test_model: after('update_model_settings'),
};
