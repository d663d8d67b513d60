import type { Cloud } from '../cloud.ts'

type MachineName = 'server' | 'detach' | 'attachment' | 'cluster' | 'stack'

/** "Wake this resource at that time." What happens then follows from the resource's own state. */
export interface Transition {
  /** The resource's id. It has one transition at most, so a delete overtakes whatever was under way. */
  id: string
  machine: MachineName
  due: number
}

export type Machines = Record<MachineName, (cloud: Cloud, id: string, now: number) => void>

export function schedule(cloud: Cloud, machine: MachineName, id: string, now: number, ms: number): void {
  cloud.transitions.put({ id, machine, due: now + ms * cloud.pace })
}

/**
 * Plays every transition that has fallen due, in order and each at its own time. This runs before each
 * request instead of on timers: nobody can tell the difference, and time spent shut down counts too.
 */
export function catchUp(cloud: Cloud, machines: Machines, now: number): void {
  for (;;) {
    const due = cloud.transitions.filter((transition) => transition.due <= now)
    if (due.length === 0) return
    for (const transition of due.sort((a, b) => a.due - b.due)) {
      if (cloud.transitions.get(transition.id) !== transition) continue
      cloud.transitions.delete(transition.id)
      machines[transition.machine](cloud, transition.id, transition.due)
    }
  }
}
