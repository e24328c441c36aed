// The worker for scripts and tests, which run without a build. A thread does not inherit tsx.
require('tsx/cjs');
require('./main.ts');
