/** Borrows the lab, and gives it back whole however the run ends. */
import { execFile, spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'

import { parse } from 'yaml'

import { ROOT, run, say } from '../scripts/lib/command.js'
import type { Options } from './options.ts'

const LAB = join(ROOT, 'tools/lab/lab')
const HORIZON_PORT_OFFSET = 8

export const LAB_USER = { name: 'demo', password: 'demo-password' }

/** Neutron, Cinder, Heat and Magnum. */
const SIDE_SERVICES = ['neutron', 'cinder-api', 'heat-api', 'magnum-api']
const REMEDIES = { stop: 'start', pause: 'resume' }
export type Outage = keyof typeof REMEDIES

export async function lab(...args: string[]): Promise<string> {
  const env = { ...process.env, OS_CLOUD: 'lab-demo' }
  return (await promisify(execFile)(LAB, args, { env, maxBuffer: Infinity })).stdout.trim()
}

const ask = (command: string) => spawnSync(LAB, [command], { encoding: 'utf8' })
/** Its progress goes to stderr, which leaves stdout to the table. */
const tell = (...args: string[]) => run([LAB, ...args], { stdio: ['ignore', 2, 2] })

/** A lab that is yet to be installed has no file that tells. */
export function labRelease(): string {
  const { status, stdout } = ask('clouds')
  if (status !== 0) return process.env.LAB_RELEASE || 'epoxy'
  return readFileSync(join(stdout.trim(), '../release'), 'utf8').trim()
}

export function checkLabMayBeUsed(options: Options): void {
  if (process.getuid?.() !== 0)
    throw new Error('the lab needs root on a Debian host. Without it, use --only scale,crowd.')
  if (ask('clouds').status === 0 && !options['use-lab'])
    throw new Error(
      'there is a lab already, and the benchmark would fill it, stop its services and wipe its data. ' +
        'Add --use-lab to agree, or set LAB_HOME and LAB_PORT_BASE for a new one.',
    )
}

export class Lab {
  readonly authUrl: string
  readonly horizonUrl: string
  #outage?: Outage
  #isReleased = false
  readonly #wasDown: boolean

  constructor(private readonly keep: boolean) {
    say(keep ? 'the lab will be filled, and left so' : 'the lab will be filled, and wiped at the end')
    const { status, stdout, stderr } = ask('status')
    this.#wasDown = stderr.includes('is not running')
    process.on('exit', () => this.release())
    if ((status !== 0 || !/^horizon +RUNNING/m.test(stdout)) && !tell('up', '--horizon'))
      throw new Error('could not bring the lab up.')

    this.authUrl = parse(readFileSync(ask('clouds').stdout.trim(), 'utf8')).clouds['lab-demo'].auth.auth_url
    const { hostname, port } = new URL(this.authUrl)
    this.horizonUrl = `http://${hostname}:${Number(port) + HORIZON_PORT_OFFSET}`
  }

  async during(outage: Outage, work: () => Promise<unknown>): Promise<void> {
    this.#outage = outage
    try {
      await lab(outage, ...SIDE_SERVICES)
      await work()
    } finally {
      await lab(REMEDIES[outage], ...SIDE_SERVICES)
      this.#outage = undefined
    }
  }

  /** Synchronous, since it also runs as the process exits. */
  release(): void {
    if (this.#isReleased) return
    this.#isReleased = true
    const isMended = !this.#outage || tell(REMEDIES[this.#outage], ...SIDE_SERVICES)
    const isReturned = this.keep || (tell('reset') && (!this.#wasDown || tell('down')))
    if (isMended && isReturned) return
    say('could not put the lab back. See: tools/lab/lab status')
    process.exitCode = 1
  }
}

/** These log who called. So the calls that services make for their own upkeep can be left out. */
const LOGS_WITH_USERS = ['nova-api', 'neutron', 'glance', 'cinder-api', 'heat-api']
const LOGS_WITHOUT = ['keystone', 'magnum-api']

/** How many calls the access logs hold so far. */
export async function callsLogged(userId: string): Promise<number> {
  const count = async (service: string, pattern: RegExp) =>
    (await lab('logs', service)).split('\n').filter((line) => pattern.test(line)).length
  const counts = await Promise.all([
    ...LOGS_WITH_USERS.map((service) => count(service, new RegExp(` ${userId} .*"[A-Z]+ /\\S* HTTP/1`))),
    ...LOGS_WITHOUT.map((service) => count(service, / => generated \d+ bytes/)),
  ])
  return counts.reduce((sum, each) => sum + each)
}
