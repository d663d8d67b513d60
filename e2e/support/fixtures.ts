import { test as base } from '@playwright/test'

import { ADMIN, serverUrl } from './environment.ts'
import { type Project, Tenancy } from './project.ts'
import { Sextant } from './sextant.ts'
import { Witness } from './witness.ts'

export { expect } from '@playwright/test'

interface Fixtures {
  /** Makes more projects and users, which are cleared away afterwards. */
  tenancy: Tenancy
  /** A fresh project, with a member, a reader and a network. */
  project: Project
  /** OpenStack's own API, as the project's member. */
  witness: Witness
  /** Sextant's API, as the project's member. */
  sextant: Sextant
  /** Sextant's API, as an administrator who works in the project. */
  adminSextant: Sextant
}

// Playwright reads a fixture's needs from its first parameter, which must be a pattern even when empty.
/* oxlint-disable no-empty-pattern */
export const test = base.extend<Fixtures, { admin: Witness }>({
  baseURL: ({}, provide) => provide(serverUrl()),
  admin: [async ({}, provide) => provide(await Witness.signIn(ADMIN, 'admin')), { scope: 'worker' }],
  tenancy: async ({ admin }, provide) => {
    const tenancy = new Tenancy(admin)
    await provide(tenancy)
    await tenancy.remove()
  },
  project: async ({ tenancy }, provide) => provide(await tenancy.addProject()),
  witness: ({ project }, provide) => provide(project.witness),
  sextant: async ({ project }, provide) => provide(await Sextant.signIn(project.member, project.id)),
  adminSextant: async ({ tenancy, project }, provide) =>
    provide(await Sextant.signIn(await tenancy.addAdmin(project), project.id)),
})
