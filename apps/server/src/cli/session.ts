/** Signs in, opens the server's store, and gives a command an engine on both. */
import { type Context, Engine, ProblemError } from '@sextant/engine'
import {
  Cloud,
  cloudAt,
  hasCode,
  loadClouds,
  loadLogin,
  type Login,
  type Project,
  type Token,
} from '@sextant/openstack'

import { createLog } from '../log.ts'
import { StartError } from '../options.ts'
import type { NamedCloud } from '../store/clouds.ts'
import { folderOf, openStoreFor, type SqlStore } from '../store/open.ts'
import type { Invocation } from './arguments.ts'
import { stateName } from './state-name.ts'
import { ask, canAsk, counted, tell, warn } from './terminal.ts'

export interface Session {
  engine: Engine
  ctx: Context
  /** Where the state is kept, in words. */
  place: string
  /** Gives `ctx` a new token. */
  renew(this: void): Promise<void>
}

const NO_DEMO = 'The simulated cloud lives in the server. Start “sextant --demo” with the same --data first.'

async function demoLogin(store: SqlStore): Promise<Login> {
  const [served] = await store.clouds.served()
  if (!served) throw new StartError(NO_DEMO)
  return {
    config: cloudAt(served.name, served.authUrl),
    credentials: { method: 'password', username: 'demo', password: 'demo' },
    project: { name: 'demo', domain: { name: 'Default' } },
  }
}

function regionOf(cloud: Cloud, token: Token): string {
  const [wanted] = cloud.config.regions
  const offered = cloud.regions(token)
  const [first = ''] = offered
  if (wanted ? first.toLowerCase() === wanted.toLowerCase() : offered.length === 1) return first
  throw new StartError(
    wanted
      ? `This cloud has no region ${wanted}.`
      : `This cloud has the regions ${offered.join(', ')}. Choose one with --os-region-name or OS_REGION_NAME.`,
  )
}

/** The names that the server has for this Keystone, or would have if it were started here. */
async function servedNames({ options }: Invocation, store: SqlStore, { config }: Login, project: Project) {
  const isSame = ({ authUrl }: NamedCloud) => new URL(authUrl).href === new URL(config.authUrl).href
  let clouds = (await store.clouds.served()).filter(isSame)
  if (clouds.length === 0) {
    // A broken file that nobody named is no reason to stop someone who signs in with variables.
    const file = await loadClouds({ file: options.clouds }).catch((error: unknown) => {
      if (options.clouds) throw error
    })
    clouds = file?.clouds.filter(isSame) ?? []
  }
  const rank = ({ defaultProject: own }: NamedCloud) =>
    (own?.id ? own.id === project.id : own?.name === project.name) ? 0 : 1
  return clouds.toSorted((a, b) => rank(a) - rank(b)).map(({ name }) => name)
}

async function scopeOf(invocation: Invocation, store: SqlStore, login: Login, token: Token, region: string) {
  if (!token.project) throw new StartError('Name a project with --os-project-name or OS_PROJECT_NAME.')
  const owner = `project:${token.project.id}`
  const all = await store.clouds.holdings([owner, `user:${token.user.id}`])
  // Key pairs follow their user into every project, so they count only where there is nothing else.
  const holdings = all.some((each) => each.owner === owner) ? all.filter((each) => each.owner === owner) : all
  const served = await servedNames(invocation, store, login, token.project)
  const cloud =
    invocation.cloudName ??
    stateName({
      entry: login.config.name,
      served,
      holding: [...new Set(holdings.map((each) => each.cloud))],
    })
  tell({
    text: `Cloud ${cloud}, project ${token.project.name}, region ${region}, as ${token.user.name}`,
    tone: 'dim',
  })

  if (served.length > 0 && !served.includes(cloud))
    warn(
      `The console calls this cloud ${served.join(' or ')}, so it does not show what is tracked under ${cloud}.`,
    )
  else if (served.length > 1 && holdings.length === 0 && !invocation.cloudName && cloud !== login.config.name)
    warn(`The console has several names for this cloud: ${served.join(', ')}. Choose one with --cloud-name.`)

  const isEmptyHere = !holdings.some((each) => each.cloud === cloud && each.region === region)
  for (const other of holdings) {
    const left = `This leaves out ${counted(other.count, 'resource')} tracked`
    if (other.cloud === cloud && isEmptyHere) warn(`${left} in the region ${other.region}.`)
    if (other.cloud !== cloud && (isEmptyHere || !invocation.cloudName))
      warn(`${left} under the cloud name ${other.cloud}. Choose between the names with --cloud-name.`)
  }
  return { cloud, projectId: token.project.id, region }
}

export async function withSession<T>(
  invocation: Invocation,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const { options, signIn: flags } = invocation
  const log = createLog('warn')
  const askPassword = canAsk() ? () => ask('Password: ', { hidden: true }) : undefined
  if (options.demo && flags.cloud) throw new StartError('Use either --demo or --os-cloud, not both.')
  const given = options.demo ? undefined : await loadLogin({ file: options.clouds, flags, askPassword })
  const store = await openStoreFor(options, options.demo, log)
  let cloud: Cloud | undefined
  let engine: Engine | undefined
  try {
    const login = given ?? (await demoLogin(store))
    const client = (cloud = new Cloud(login.config))
    const signIn = () =>
      client.signIn(login.credentials, login.project).catch((error: unknown) => {
        if (options.demo && hasCode(error, 'unreachable')) throw new StartError(NO_DEMO)
        if (!hasCode(error, 'unauthorized')) throw error
        throw new ProblemError('badCredentials', error.message, { requestId: error.requestId })
      })
    const token = await signIn()
    const scope = await scopeOf(invocation, store, login, token, token.project ? regionOf(client, token) : '')
    const connect = (fresh: Token) => client.connect(fresh, scope.region, { renew: signIn })
    const ctx = { scope, connection: connect(token) }
    engine = new Engine({ store, clouds: new Map([[scope.cloud, client]]), log })
    return await work({
      engine,
      ctx,
      place: options.database ? 'this database' : folderOf(options, options.demo),
      renew: async () => void (ctx.connection = connect(await signIn())),
    })
  } finally {
    await engine?.stop()
    await cloud?.close()
    await store.close()
  }
}
