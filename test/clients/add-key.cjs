// Preloaded into the conformance tool, which has no option for headers, so that the key stays on.
const diagnostics = require('node:diagnostics_channel');

diagnostics.subscribe('undici:request:create', ({ request }) => {
  request.addHeader('Authorization', `Bearer ${process.env.SNIPWELL_KEY}`);
});
