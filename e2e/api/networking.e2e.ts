import { type ChangeRequest, planSchema } from '@sextant/resources'

import { create, instanceInputs, remove, update } from '../support/changes.ts'
import { exported } from '../support/exports.ts'
import { expect, test } from '../support/fixtures.ts'
import { NETWORKING } from '../support/networking.ts'
import { problemOf, replyOf, type Sextant } from '../support/sextant.ts'
import { only } from '../support/witness.ts'

const ref = ($ref: string, output = 'id') => ({ $ref, output })

const refusal = (sextant: Sextant, ...changes: ChangeRequest[]) => problemOf(sextant.tryPlan(...changes))

const effectsOf = ({ changes }: { changes: { effect: string }[] }) => [
  ...new Set(changes.map(({ effect }) => effect)),
]

test('a network with all its parts, from one plan to an empty project', async ({
  sextant,
  witness,
  project,
}) => {
  const { neutron } = witness
  const read = async (noun: string, id: string) =>
    (await neutron.find<Record<string, Record<string, unknown>>>(`/${noun}s/${id}`))?.[noun]
  const plan = await sextant.plan(
    create('floatingIpAssociate', { floatingIp: ref('ip', 'address'), instanceId: ref('web') }, 'link'),
    create('instance', instanceInputs('web', { networks: [{ uuid: ref('net') }] }), 'web'),
    create('floatingIp', { pool: 'public' }, 'ip'),
    ...NETWORKING,
  )
  const moved = Object.fromEntries(plan.quota.map(({ name, before, after }) => [name, after - before]))
  expect(moved).toMatchObject({ networks: 1, subnets: 2, routers: 1, ports: 3 })
  const { results } = await sextant.apply(plan)
  const id = (key: string) => only(results.filter((each) => each.key === key)).id
  const address = (await sextant.read('floatingIp', id('ip'))).name

  await test.step('Neutron has what was asked for, and it reads back as no change', async () => {
    expect(await read('network', id('net'))).toMatchObject({ mtu: 1400, tags: ['blue'] })
    expect(await read('subnet', id('v4'))).toMatchObject({
      cidr: '10.70.0.0/24',
      gateway_ip: '10.70.0.254',
      dns_nameservers: ['192.0.2.9', '192.0.2.1'],
    })
    expect(await read('port', id('leg'))).toMatchObject({ device_id: id('router') })
    expect(await read('port', id('vip'))).toMatchObject({
      fixed_ips: expect.arrayContaining([{ subnet_id: id('v4'), ip_address: '10.70.0.5' }]),
      security_groups: [],
    })
    const again = NETWORKING.map((each) => ({ ...each, action: 'update' as const, id: id(each.key ?? '') }))
    expect(effectsOf(await sextant.plan(...again))).toEqual(['none'])
    expect(await sextant.drift()).toEqual([])
    const source = await exported(sextant, 'pulumi-yaml')
    expect(effectsOf(await replyOf(sextant.post('/programs', { source }), planSchema, 201)), source).toEqual([
      'none',
    ])
  })

  await test.step('adopting takes no port that Nova or Neutron made, nor the public network', async () => {
    const { changes } = await replyOf(sextant.post('/adoption', {}), planSchema, 201)
    expect(
      changes
        .filter(({ kind }) => /^(network|subnet|port|router)/.test(kind))
        .map((each) => String(each.id))
        .toSorted(),
    ).toEqual([project.networkId, project.subnetId].toSorted())
    const outside = only((await sextant.list('network', { q: 'name:public' })).items)
    expect(outside.foreign).toBe(true)
  })

  await test.step('what Neutron would refuse lands on its field', async () => {
    const subnet = (more: object) => create('subnet', { networkId: 'shop', cidr: '10.71.0.0/24', ...more })
    const { errors } = await refusal(
      sextant,
      subnet({ cidr: '10.70.0.128/25' }),
      subnet({ cidr: '10.75.0.0/24', gatewayIp: '10.72.0.1' }),
      subnet({ allocationPools: [{ start: '10.71.0.1', end: '10.71.0.9' }] }),
      subnet({ networkId: 'public' }),
      create('port', { networkId: 'shop', fixedIps: [{ ipAddress: '10.70.0.5' }] }),
      create('port', { networkId: 'shop', fixedIps: [{ ipAddress: '10.99.0.5' }] }),
      create('router', { externalNetworkId: 'shop' }),
      create('routerInterface', { routerId: 'edge', subnetId: id('v4') }),
    )
    expect(errors?.map(({ path }) => path).toSorted()).toEqual(
      [
        'cidr',
        'gatewayIp',
        'allocationPools',
        'networkId',
        'fixedIps.0.ipAddress',
        'fixedIps.0.ipAddress',
        'externalNetworkId',
        'subnetId',
      ].map((name, index) => `changes.${index}.inputs.${name}`),
    )
    expect(await refusal(sextant, update('subnet', id('v4'), { noGateway: true }))).toMatchObject({
      errors: [{ path: 'changes.0.inputs.noGateway' }],
    })
  })

  await test.step('what is in use names its users', async () => {
    const expectUsers = async (change: ChangeRequest, ...names: string[]) => {
      const { code, detail } = await refusal(sextant, change)
      expect(code, detail).toBe('inUse')
      for (const name of names) expect(detail).toContain(name)
    }
    const users = ['the instance web', 'the port vip', 'the router interface 10.70.0.254 of edge']
    await expectUsers(remove('network', id('net')), ...users)
    await expectUsers(update('subnet', id('v4'), { cidr: '10.73.0.0/24' }), ...users)
    await expectUsers(remove('router', id('router')), 'the router interface 10.70.0.254')
    await expectUsers(remove('routerInterface', id('leg')), address)
    await expectUsers(update('router', id('router'), { externalNetworkId: null }), address)
  })

  await test.step('edits say what they cut off, and leave others’ tags alone', async () => {
    await neutron.put(`/networks/${id('net')}/tags`, { tags: ['blue', 'theirs'] })
    const edits = await sextant.plan(
      update('network', id('net'), { tags: ['green'], description: null }),
      update('router', id('router'), { adminStateUp: false }),
      update('subnet', id('v4'), { dnsNameservers: null }),
      update('port', id('vip'), {
        fixedIps: [{ subnetId: id('v4'), ipAddress: '10.70.0.6' }],
        portSecurityEnabled: false,
        allowedAddressPairs: null,
      }),
    )
    expect(edits.changes.map(({ downtime }) => downtime)).toEqual([false, true, false, false])
    await sextant.apply(edits)
    expect((await sextant.read('network', id('net'))).outputs.allTags).toEqual(['green', 'theirs'])
    expect(await read('router', id('router'))).toMatchObject({ admin_state_up: false })
    expect(await read('port', id('vip'))).toMatchObject({ port_security_enabled: false })
    expect(await sextant.drift()).toEqual([])
  })

  await test.step('one plan deletes it all, unless a subnet that would go along is protected', async () => {
    const all = [
      ['network', 'net'],
      ['router', 'router'],
      ['routerInterface', 'leg'],
      ['port', 'vip'],
      ['port', 'plain'],
      ['instance', 'web'],
      ['floatingIp', 'ip'],
    ].map(([kind = '', key = '']) => remove(kind, id(key)))
    const protect = (isOn: boolean) =>
      sextant.put(`/resources/subnet/${id('v6')}/protection`, { protected: isOn })
    await protect(true)
    expect(await refusal(sextant, ...all)).toMatchObject({ code: 'protected' })
    await protect(false)
    const removal = await sextant.plan(...all)
    expect(removal.changes[0]?.losses).toContain('Its subnet shop-v4, 10.70.0.0/24.')
    await sextant.apply(removal)
    expect([await read('network', id('net')), await read('router', id('router'))]).toEqual([
      undefined,
      undefined,
    ])
    expect(await sextant.drift()).toEqual([])
  })
})

test('a subnet is replaced, and a router gives up its gateway', async ({ sextant, witness, project }) => {
  const { neutron } = witness
  const { results } = await sextant.change(
    update('subnet', project.subnetId, { cidr: '10.30.0.0/23', noGateway: true }),
  )
  const { id } = only(results)
  expect(await neutron.list(`/subnets?network_id=${project.networkId}`, 'subnets')).toMatchObject([
    {
      id,
      cidr: '10.30.0.0/23',
      gateway_ip: null,
      allocation_pools: [{ start: '10.30.0.1', end: '10.30.1.254' }],
    },
  ])
  const allocationPools = [{ start: '10.30.0.10', end: '10.30.0.20' }]
  await sextant.change(update('subnet', id, { noGateway: false, allocationPools }))
  expect(await neutron.get(`/subnets/${id}`)).toMatchObject({ subnet: { gateway_ip: '10.30.0.1' } })

  const bare = await neutron.create('/networks', 'network', { name: 'bare' })
  const range = (cidr: string) => create('subnet', { networkId: 'Bare', cidr })
  const web = create(
    'instance',
    instanceInputs('web', { networks: [{ uuid: bare.id, fixedIpV4: '10.80.0.9' }] }),
  )
  expect((await sextant.plan(web, range('10.80.0.0/24'))).steps.map(({ key }) => key)).toEqual(['1', '0'])
  expect((await refusal(sextant, range('10.80.0.0/24'), range('10.80.0.0/16'))).detail).toContain('overlaps')

  const router = await sextant.create('router', { externalNetworkId: 'public', enableSnat: true })
  const closing = await sextant.plan(update('router', router, { externalNetworkId: null }))
  expect(closing.changes).toMatchObject([{ effect: 'inPlace', destructive: true, downtime: true }])
  await sextant.apply(closing)
  expect(await neutron.get(`/routers/${router}`)).toMatchObject({ router: { external_gateway_info: null } })
  expect(await sextant.drift()).toEqual([])
})
