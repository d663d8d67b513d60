/** What the set-up tells the workers, through variables that they inherit. */

export const ON_LAB = process.env.SEXTANT_TEST_CLOUD === 'lab'
/** The lab is thrown away after the run, so emptying each test's project would be wasted work. */
export const LAB_IS_DISPOSABLE = ON_LAB && process.env.SEXTANT_TEST_DISPOSABLE_LAB === '1'

/** A connection that is kept open can be closed by its server just as the next request sets out on it. */
export const ONE_USE = { Connection: 'close' }

/** The two clouds in the server's clouds.yaml. Nothing listens at the second one's address. */
export const CLOUD = 'test'
export const UNREACHABLE_CLOUD = 'unreachable'
export const REGION = 'RegionOne'

export interface Account {
  name: string
  password: string
}

export const ADMIN: Account = { name: 'admin', password: ON_LAB ? 'admin-password' : 'demo' }

function fromSetUp(name: string): string {
  const value = process.env[name]
  if (!value) throw new Error(`${name} is not set: run the tests through playwright.config.ts.`)
  return value
}

export const authUrl = () => fromSetUp('SEXTANT_TEST_AUTH_URL')
export const serverBundle = () => fromSetUp('SEXTANT_TEST_BUNDLE')
export const serverUrl = () => fromSetUp('SEXTANT_TEST_SERVER_URL')
/** Holds the server's `data` folder and its `server.log`. */
export const runFolder = () => fromSetUp('SEXTANT_TEST_FOLDER')
