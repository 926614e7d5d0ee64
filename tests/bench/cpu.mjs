import { readdirSync, readFileSync } from 'node:fs';

/** User plus system time of all threads, in microseconds. The kernel reports it in steps of 10 ms. */
export function cpuMicros(pid) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').pop().split(' ').slice(11);
  return (Number(user) + Number(system)) * 10_000;
}

/** Finer, but counts only the threads that are still alive. */
export function threadCpuMicros(pid) {
  const nanos = (task) => parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'));
  return readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + nanos(task) / 1000, 0);
}
