import { readdirSync, readFileSync } from 'node:fs';

function microsInStat(pid, field) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').pop().split(' ').slice(field);
  return (Number(user) + Number(system)) * 10_000;
}

/** User plus system time of all threads, in microseconds. The kernel reports it in steps of 10 ms. */
export const cpuMicros = (pid) => microsInStat(pid, 11);

/** The same for the children of this process that have ended. */
export const childrenCpuMicros = () => microsInStat('self', 13);

/** Finer, but counts only the threads that are still alive. */
export function threadCpuMicros(pid) {
  const nanos = (task) => parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, 'utf8'));
  return readdirSync(`/proc/${pid}/task`).reduce((sum, task) => sum + nanos(task) / 1000, 0);
}
