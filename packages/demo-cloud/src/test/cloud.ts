import { onTestFinished, vi } from 'vitest'

import { startDemoCloud, type DemoCloudOptions } from '../index.ts'
import { idOf } from '../seed/names.ts'

export { idOf }

const SERVICES = {
  keystone: '/identity/v3',
  nova: '/compute/v2.1',
  glance: '/image/v2',
  neutron: '/network/v2.0',
  cinder: '/volume/v3',
  magnum: '/container-infra/v1',
  heat: `/orchestration/v1/${idOf.project('demo')}`,
}

/** Calls such as `nova('GET /servers')`, all with one token. */
export function client(authUrl: string, token = '', extraHeaders: Record<string, string> = {}) {
  const on =
    (service: keyof typeof SERVICES, label?: string, usualVersion?: string) =>
    async (address: string, body?: unknown, version = usualVersion) => {
      const [method, path] = address.split(' ')
      const response = await fetch(new URL(authUrl).origin + SERVICES[service] + path, {
        method,
        body: JSON.stringify(body),
        headers: {
          'Content-Type': 'application/json',
          'X-Auth-Token': token,
          ...(version && { 'OpenStack-API-Version': `${label} ${version}` }),
          ...extraHeaders,
        },
      })
      const text = await response.text()
      return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined }
    }
  return {
    token,
    keystone: on('keystone'),
    nova: on('nova', 'compute', '2.79'),
    glance: on('glance'),
    neutron: on('neutron'),
    cinder: on('cinder'),
    heat: on('heat'),
    magnum: on('magnum', 'container-infra', '1.10'),
  }
}
export type Client = ReturnType<typeof client>

export const byPassword = (name: string, password = 'demo') => ({
  methods: ['password'],
  password: { user: { name, password, domain: { name: 'Default' } } },
})

/** A cloud that is closed with the test. State changes take no time unless `pace` is given. */
export async function testCloud(options: DemoCloudOptions = {}) {
  const cloud = await startDemoCloud({ pace: 0, ...options })
  onTestFinished(() => cloud.close())
  async function authenticate(identity: object, scope?: unknown) {
    const reply = await client(cloud.authUrl).keystone('POST /auth/tokens', { auth: { identity, scope } })
    return { ...reply, ...client(cloud.authUrl, reply.headers.get('X-Subject-Token') ?? '') }
  }
  const signIn = (user = 'demo', project = 'demo') =>
    authenticate(byPassword(user), { project: { name: project, domain: { id: 'default' } } })
  return { ...cloud, authenticate, signIn }
}

/** Stops the clock, and returns a way to move it on. */
export function stopClock() {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  return (seconds: number) => vi.setSystemTime(Date.now() + seconds * 1000)
}

export const serverRequest = (fields: object = {}) => ({
  server: {
    name: 'test',
    imageRef: idOf.image('cirros'),
    flavorRef: '1',
    networks: [{ uuid: idOf.network('demo', 'private') }],
    ...fields,
  },
})

export async function launch({ nova }: Client, fields?: object) {
  const { id } = (await nova('POST /servers', serverRequest(fields))).body.server
  return {
    id,
    read: async () => (await nova(`GET /servers/${id}`)).body.server,
    act: (action: object) => nova(`POST /servers/${id}/action`, action),
  }
}

export async function createCluster({ magnum }: Client, fields: object = {}) {
  const template = (await magnum('GET /clustertemplates/kubernetes')).body
  const { uuid } = (
    await magnum('POST /clusters', { name: 'test', cluster_template_id: template.uuid, ...fields })
  ).body
  return { uuid, read: async () => (await magnum(`GET /clusters/${uuid}`)).body }
}
