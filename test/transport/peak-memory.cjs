// Preloaded into a process under test. Its own samples, because the system's figure for a child
// starts from the size of its parent.
let peak = 0;
setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 5).unref();
process.on('exit', () => console.error(String(peak)));
