import type { Tables } from '../cloud.ts'
import { hexId, stableId } from '../frame/ids.ts'

/** Seeded ids follow from names, so they are the same at every start. */
export const idOf = {
  project: (name: string) => hexId(stableId('project', name)),
  user: (name: string) => hexId(stableId('user', name)),
  image: (name: string) => stableId('image', name),
  network: (project: string, name: string) => stableId('network', project, name),
  subnet: (project: string, name: string) => stableId('subnet', project, name),
  router: (project: string) => stableId('router', project),
  securityGroup: (project: string, name: string) => stableId('security-group', idOf.project(project), name),
  serverGroup: (project: string, name: string) => stableId('server-group', project, name),
  server: (project: string, name: string) => stableId('server', project, name),
}

export interface Seeding {
  tables: Tables
  daysAgo: (days: number) => number
}
