// What `restat up` runs: every role in one process, which takes half the memory of three. In the bundle
// each starts when the one before is ready. They stop in reverse: the API answers the requests that
// wait on the worker, the worker finishes, and the scheduler flushes what it wrote.
import '@restat/runtime/share-process';
import '../../scheduler/src/main.ts';
import '../../worker/src/main.ts';
import '../../api/src/main.ts';
