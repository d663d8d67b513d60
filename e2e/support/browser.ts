import { AxeBuilder } from '@axe-core/playwright'
import type { Page } from '@playwright/test'

import { type Account, ONE_USE } from './environment.ts'
import { test as base, expect } from './fixtures.ts'
import { passwordSignIn, SESSION } from './sextant.ts'

export { expect }

/** Gives the page's context a login without going through the form. It does not navigate. */
export async function signIn(page: Page, account: Account): Promise<void> {
  const request = { data: passwordSignIn(account), headers: ONE_USE }
  await expect(await page.request.post(`/api/v1${SESSION}`, request)).toBeOK()
}

/** `rules`: only these, in place of all. */
export async function checkAccessibility(page: Page, rules?: string[]): Promise<void> {
  // With no frames to look into, the legacy mode checks the same, and spares a second tab for each scan.
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] })
  const { violations } = await (rules ? axe.withRules(rules) : axe).analyze()
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  )
  expect(found, `accessibility of ${page.url()}`).toEqual([])
}

interface Fixtures {
  /**
   * Names the failed HTTP statuses that the test brings about, since Chromium logs each as a console error.
   * Any other console error, page error or CSP violation fails the test, and so does axe on the final pages.
   */
  allowStatuses: (...statuses: number[]) => void
  /** `page`, with the login of the project's member. It has not navigated yet. */
  signedInPage: Page
}

export const test = base.extend<Fixtures>({
  allowStatuses: [
    // Depending on `tenancy` keeps the test's projects alive until its pages are judged and closed.
    async ({ tenancy: _tenancy, context }, provide, testInfo) => {
      const allowed = new Set<number>()
      const errors: string[] = []
      context.on('weberror', (event) => errors.push(event.error().stack ?? event.error().message))
      context.on('console', (message) => {
        if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`)
      })
      // A blocked eval whose error is caught reaches no console.
      await context.exposeFunction('reportCspViolation', (text: string) => errors.push(`CSP: ${text}`))
      await context.addInitScript(
        `addEventListener('securitypolicyviolation', (event) =>
          reportCspViolation([event.violatedDirective, event.blockedURI, event.sourceFile].join(' ')))`,
      )

      await provide((...statuses) => statuses.forEach((status) => allowed.add(status)))

      const statusOf = (error: string) =>
        Number(/^Failed to load resource: .* status of (\d+)/.exec(error)?.[1])
      const unexpected = errors.filter((error) => !allowed.has(statusOf(error)))
      expect.soft(unexpected, 'console errors, page errors and CSP violations').toEqual([])
      for (const page of context.pages()) {
        if (testInfo.status === 'passed' && page.url() !== 'about:blank') await checkAccessibility(page)
      }
    },
    { auto: true },
  ],
  signedInPage: async ({ page, project }, provide) => {
    await signIn(page, project.member)
    await provide(page)
  },
})
