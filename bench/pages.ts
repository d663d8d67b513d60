/** Every address and selector that the benchmark relies on, for both consoles. */
import type { Page } from '@playwright/test'
import { EVENTS_PATH, urlOf } from '@sextant/resources'

import { type Account, CLOUD, REGION } from '../e2e/support/environment.ts'
import { scopePath } from '../e2e/support/sextant.ts'
import type { Sight } from './stopwatch.ts'

/** What a detail page must show. */
export interface Subject {
  id: string
  name: string
  address: string
}

const ROW_NAMES = 'main :is(th[scope=row], [role=rowheader])'

export const sextant = {
  dashboard: (projectId: string) => scopePath(projectId),
  list: (projectId: string, search = '') => `${scopePath(projectId)}/instance${search}`,
  volumes: (projectId: string) => `${scopePath(projectId)}/volume`,
  detail: (projectId: string, id: string) => `${scopePath(projectId)}/instance/${id}`,
  events: (projectId: string) =>
    `${urlOf(EVENTS_PATH, { cloud: CLOUD, projectId, region: REGION })}?kinds=instance`,

  byNameDescending: '?sort=-name',
  withTags: '?columns=addresses,tags',

  rowNames: ROW_NAMES,
  firstRow: [{ css: ROW_NAMES }] satisfies Sight,
  inRows: (text: string): Sight => [{ css: 'main :is(tr, [role=row])', has: [text] }],
  server: ({ name, address }: Subject): Sight => [
    { css: 'main h1', has: [name] },
    { css: 'main', has: ['Active', address] },
  ],
  /** Only the live read has the inputs that a row lacks. */
  wholeServer: [{ css: 'main dt', has: ['Security groups', 'Networks'] }] satisfies Sight,
  /** The count of servers by status. */
  serverCounts: [{ css: 'main a[href*="/instance?"]', has: ['Active'] }] satisfies Sight,
  problem: [{ css: 'main [role=alert]' }] satisfies Sight,

  searchBox: (page: Page) => page.getByRole('searchbox', { name: 'Search instances' }),
  sortColumns: [/^Status/, /^Flavor/, /zone/i, /^Name/],
  sortButton: (page: Page, name: RegExp) =>
    page.getByRole('columnheader', { name }).getByRole('button').first(),
}

export const horizon = {
  dashboard: '/project/',
  list: '/project/instances/',
  detail: (id: string) => `/project/instances/${id}/`,

  firstRow: [{ css: '#instances tbody tr[data-object-id]' }] satisfies Sight,
  server: ({ name, address }: Subject): Sight => [{ css: '.detail dd', has: [name, 'Active', address] }],
  serverCounts: [{ css: '.quota_title', has: ['Instances'] }] satisfies Sight,

  /** It lands on a page that costs the same at every size. */
  async signIn(page: Page, { name, password }: Account): Promise<void> {
    await page.goto('/auth/login/?next=/project/api_access/')
    await page.locator('#id_username').fill(name)
    await page.locator('#id_password').fill(password)
    await page.getByRole('button', { name: 'Sign In' }).click()
    await page.waitForURL((url) => url.pathname === '/project/api_access/')
  },
}
