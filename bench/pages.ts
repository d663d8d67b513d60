/** Every address and selector that the benchmark relies on, for both consoles. */
import type { Page } from '@playwright/test'
import { API_ROOT, PAGE_EVENTS_PATH, type Watch } from '@sextant/resources'

import { type Account, CLOUD, REGION } from '../e2e/support/environment.ts'
import { scopePath, type Sextant } from '../e2e/support/sextant.ts'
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

  byNameDescending: '?sort=-name',
  withTags: '?columns=addresses,allTags',

  rowNames: ROW_NAMES,
  firstRow: [{ css: ROW_NAMES }] satisfies Sight,
  /** While Nova is slow, a row may be no more than a name. */
  firstFullRow: [{ css: 'main tbody time' }] satisfies Sight,
  inRows: (text: string): Sight => [{ css: 'main :is(tr, [role=row])', has: [text] }],
  server: ({ name, address }: Subject): Sight => [
    { css: 'main h1', has: [name] },
    { css: 'main', has: ['Active', address] },
  ],
  /** The page says this only once it has the live read, and no longer just the list's row. */
  wholeServer: [{ css: 'main', has: ['Not tracked'] }] satisfies Sight,
  /** The count of servers by status. */
  serverCounts: [{ css: 'main a[href*="/instance?"]', has: ['Active'] }] satisfies Sight,
  problem: [{ css: 'main [role=alert]' }] satisfies Sight,

  searchBox: (page: Page) => page.getByRole('searchbox', { name: 'Search instances' }),
  sortColumns: [/^Status/, /^Flavor/, /zone/i, /^Name/],
  sortButton: (page: Page, name: RegExp) =>
    page.getByRole('columnheader', { name }).getByRole('button').first(),
}

/** The event stream as the list page opens it, with these rows on screen. */
export function openEvents({ url, cookie, projectId }: Sextant, shown: string[], signal: AbortSignal) {
  const scope = { cloud: CLOUD, projectId, region: REGION }
  const watches: Watch[] = [{ scope }, { scope, list: { kind: 'instance', shown } }]
  return fetch(url + API_ROOT + PAGE_EVENTS_PATH, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', Cookie: cookie },
    body: JSON.stringify({ watches }),
    signal,
  })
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
