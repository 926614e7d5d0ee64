// A small shop's OpenAPI document.
const json = { 200: { description: 'OK', content: { 'application/json': { schema: { type: 'object' } } } } };
const text = { type: 'string' };
const inQuery = (name) => ({ name, in: 'query', schema: text });
const body = (type, properties) => ({ content: { [type]: { schema: { type: 'object', properties } } } });

/** Version 2 has lost one operation, changed one, and gained one. */
export function shopDocument({ url = 'https://shop.example.com/v1', version = 1, title = 'Shop' } = {}) {
  const operation = (operationId, summary, more) => ({ operationId, summary, tags: [title], responses: json, ...more });
  const parameters = ['customer', 'userId', ...(version > 1 ? ['status'] : [])].map(inQuery);
  const paths = {
    '/orders': {
      get: operation('listOrders', `List the orders of ${title}`, { parameters }),
      post: operation('createOrder', 'Place an order', { requestBody: body('application/json', { item: text }) }),
    },
    '/search': { post: operation('search', 'Search the catalogue') },
    '/photos': {
      post: operation('uploadPhoto', 'Upload a photo', {
        requestBody: body('multipart/form-data', { file: { ...text, format: 'binary' } }),
      }),
    },
    ...(version > 1
      ? { '/returns': { get: operation('listReturns', 'List the returns') } }
      : { '/coupons': { get: operation('listCoupons', 'List the coupons') } }),
  };
  return JSON.stringify({ openapi: '3.1.0', info: { title, version: String(version) }, servers: [{ url }], paths });
}
