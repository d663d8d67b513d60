/** Inputs that steer Sextant rather than fill a request, each with the difference that it must make. */
import { generateKeyPairSync } from 'node:crypto'

import { expect, onTestFinished } from 'vitest'

import { eventually, startConsole } from './console.ts'
import { INSTANCE, PUBLIC_KEY } from './openstack.ts'
import { storageBehaviours } from './storage-cases.ts'

function rsaPublicKey() {
  const { e, n } = generateKeyPairSync('rsa', { modulusLength: 2048 }).publicKey.export({ format: 'jwk' })
  const parts = [
    Buffer.from('ssh-rsa'),
    Buffer.from(e, 'base64url'),
    Buffer.from([0, ...Buffer.from(n, 'base64url')]),
  ]
  const blob = parts.flatMap((part) => [0, 0, part.length >> 8, part.length & 255, ...part])
  return `ssh-rsa ${Buffer.from(blob).toString('base64')}`
}

/** On a cloud where nothing ever finishes, the change must end at its timeout. */
async function timesOut(which, makeChange) {
  const stuck = await startConsole({ project: 'demo', pace: 10_000 })
  onTestFinished(() => stuck.close())
  const [{ id }] = (await stuck.openstack.nova('/servers?status=ACTIVE')).servers
  const timeouts = { [which]: '0.2s' }
  await stuck.update('instance', id, { timeouts })
  const { error } = await stuck.finish(await stuck.start({ kind: 'instance', ...makeChange(id, timeouts) }))
  expect(error).toMatchObject({ code: 'cloudTimeout' })
}

export function behaviours(app, ids) {
  const { nova, neutron } = app.openstack

  async function make(kind, inputs) {
    const id = await app.create(kind, inputs)
    onTestFinished(() => app.remove(kind, id))
    await app.expectSettled(kind, id, inputs)
    return id
  }

  /** Each call by its action, or by its method and the kind of thing that it is aimed at. */
  async function callsToDelete(inputs) {
    const id = await app.create('instance', { ...INSTANCE, networks: [{ port: 'spare' }], ...inputs })
    const sent = app.record()
    await app.remove('instance', id)
    return sent().map(({ line, body }) => (body ? Object.keys(body)[0] : `DELETE ${line.split('/').at(-2)}`))
  }

  /** A cloud without the extension refuses the field, which shows that it was sent. */
  async function reachesCloud(kind, inputs, noun, fields) {
    const sent = app.record()
    await app.finish(await app.start({ action: 'create', kind, inputs }))
    expect(sent().map(({ body }) => body[noun])).toContainEqual(expect.objectContaining(fields))
  }

  async function attachShared(instanceId, more) {
    const inputs = { instanceId, volumeId: 'shared', ...more }
    return app.plan({ action: 'create', kind: 'volumeAttach', inputs })
  }

  return {
    'instance.networks.fixedIpV6': async () => {
      const nic = { name: 'dual', fixedIpV6: 'fd00:42::7' }
      const id = await make('instance', { ...INSTANCE, networks: [nic] })
      const [port] = (await neutron(`/ports?device_id=${id}`)).ports
      expect(port.fixed_ips.map((each) => each.ip_address)).toContain(nic.fixedIpV6)
      // Nova takes one address, and the other must not be dropped in silence.
      const inputs = {
        ...INSTANCE,
        networks: [{ name: 'dual', fixedIpV4: '10.42.0.8', fixedIpV6: 'fd00:42::8' }],
      }
      expect(await app.plan({ action: 'create', kind: 'instance', inputs })).toMatchObject({ status: 422 })
    },
    'instance.networks.accessNetwork': async () => {
      const [front, back] = [
        { name: 'front', fixedIpV4: '10.40.0.30' },
        { name: 'back', fixedIpV4: '10.41.0.30' },
      ]
      const id = await make('instance', { ...INSTANCE, networks: [front, { ...back, accessNetwork: true }] })
      expect((await app.read('instance', id)).outputs.accessIpV4).toBe('10.41.0.30')
      const sent = app.record()
      await app.update('instance', id, { networks: [{ ...front, accessNetwork: true }, back] })
      expect([(await app.read('instance', id)).outputs.accessIpV4, sent()]).toEqual(['10.40.0.30', []])
    },
    'instance.blockDevices.multiattach': async () => {
      await make('volumeAttach', { instanceId: 'host', volumeId: 'shared', multiattach: true })
      const device = { sourceType: 'volume', uuid: 'shared', bootIndex: -1 }
      const inputs = { ...INSTANCE, blockDevices: [device] }
      expect(await app.plan({ action: 'create', kind: 'instance', inputs })).toMatchObject({ status: 422 })
      await make('instance', { ...INSTANCE, blockDevices: [{ ...device, multiattach: true }] })
      expect((await app.openstack.cinder(`/volumes/${ids.shared}`)).volume.attachments).toHaveLength(2)
    },
    'instance.stopBeforeDestroy': async () => {
      expect(await callsToDelete({})).toEqual(['DELETE servers'])
      expect(await callsToDelete({ stopBeforeDestroy: true })).toEqual(['os-stop', 'DELETE servers'])
    },
    'instance.forceDelete': async () => {
      expect(await callsToDelete({ forceDelete: true })).toEqual(['forceDelete'])
    },
    'instance.vendorOptions.detachPortsBeforeDestroy': async () => {
      const calls = await callsToDelete({ vendorOptions: { detachPortsBeforeDestroy: true } })
      expect(calls).toEqual(['DELETE os-interface', 'DELETE servers'])
    },
    'instance.vendorOptions.ignoreResizeConfirmation': async () => {
      const id = await make('instance', { ...INSTANCE, vendorOptions: { ignoreResizeConfirmation: true } })
      const sent = app.record()
      const resize = await app.start({
        action: 'update',
        kind: 'instance',
        id,
        inputs: { flavorName: 'm1.small' },
      })
      await eventually(() => nova(`/servers/${id}/action`, { confirmResize: null }))
      await app.succeed(resize)
      expect(sent().map(({ body }) => body)).toEqual([{ resize: { flavorRef: '2' } }])
    },
    'instance.vendorOptions.getPasswordData': async () => {
      await make('keypair', { name: 'windows', publicKey: rsaPublicKey() })
      const inputs = {
        ...INSTANCE,
        imageName: 'windows-server-2022',
        flavorName: 'm1.small',
        keyPair: 'windows',
        vendorOptions: { getPasswordData: true },
      }
      const reply =
        (password) =>
        ({ response }) =>
          response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify({ password }))
      // The guest has not posted its password when it is first asked for.
      for (const password of ['', '']) app.proxy.inject(/^GET .*os-server-password$/, reply(password))
      const id = await make('instance', inputs)
      const { password } = await nova(`/servers/${id}/os-server-password`)
      expect(password).not.toBe('')
      expect((await app.read('instance', id)).outputs.passwordData).toBe(password)
    },
    'instance.timeouts.create': () =>
      timesOut('create', (_, timeouts) => ({
        action: 'create',
        inputs: { ...INSTANCE, networks: undefined, networkMode: 'none', timeouts },
      })),
    'instance.timeouts.update': () =>
      timesOut('update', (id) => ({ action: 'update', id, inputs: { powerState: 'shutoff' } })),
    'instance.timeouts.delete': () => timesOut('delete', (id) => ({ action: 'delete', id })),
    'floatingIpAssociate.waitUntilAssociated': async () => {
      const asksNovaAfterwards = async (more) => {
        const inputs = { floatingIp: ids.first.address, instanceId: 'host', ...more }
        const id = await app.create('floatingIpAssociate', inputs)
        const lines = app.proxy.seen.map(({ line }) => line)
        const afterwards = lines.slice(lines.findLastIndex((line) => line.startsWith('PUT ')))
        await app.remove('floatingIpAssociate', id)
        return afterwards.includes(`GET /compute/v2.1/servers/${ids.host}`)
      }
      expect([await asksNovaAfterwards({}), await asksNovaAfterwards({ waitUntilAssociated: true })]).toEqual(
        [false, true],
      )
    },
    'floatingIpAssociate.networkId': async () => {
      const inputs = { floatingIp: ids.first.address, instanceId: 'host', networkId: 'back' }
      const { floatingip } = await neutron(`/floatingips/${await make('floatingIpAssociate', inputs)}`)
      expect(floatingip.fixed_ip_address).toBe('10.41.0.10')
    },
    'securityGroup.deleteDefaultRules': async () => {
      const rules = [{ direction: 'egress', ipProtocol: 'any', cidr: '::/0' }]
      const id = await make('securityGroup', { name: 'closed', deleteDefaultRules: true, rules })
      expect((await neutron(`/security-groups/${id}`)).security_group.security_group_rules).toMatchObject([
        { direction: 'egress', ethertype: 'IPv6' },
      ])
    },
    ...storageBehaviours(app, make),
    'keypair.valueSpecs': () =>
      reachesCloud(
        'keypair',
        { name: 'odd', publicKey: PUBLIC_KEY, valueSpecs: { escrow: 'true', tier: '2' } },
        'keypair',
        { escrow: true, tier: '2' },
      ),
    'serverGroup.valueSpecs': () =>
      reachesCloud(
        'serverGroup',
        { name: 'odd', policies: 'affinity', valueSpecs: { racks: 'false' } },
        'server_group',
        { racks: false },
      ),
    'securityGroup.rules.addressGroupId': () => {
      const addressGroupId = crypto.randomUUID()
      const inputs = { name: 'odd', rules: [{ ipProtocol: 'tcp', addressGroupId }] }
      return reachesCloud('securityGroup', inputs, 'security_group_rule', {
        remote_address_group_id: addressGroupId,
      })
    },
    'securityGroup.rules.self': async () => {
      const id = await make('securityGroup', { name: 'peers', rules: [{ ipProtocol: 'tcp', self: true }] })
      const rules = (await neutron(`/security-groups/${id}`)).security_group.security_group_rules
      expect(rules.filter(({ direction }) => direction === 'ingress')).toMatchObject([
        { remote_group_id: id, remote_ip_prefix: null },
      ])
    },
    'volumeAttach.multiattach': async () => {
      await make('volumeAttach', { instanceId: 'host', volumeId: 'shared', multiattach: true })
      expect(await attachShared('peer')).toMatchObject({ status: 422 })
      expect(await attachShared('peer', { multiattach: true })).toMatchObject({
        changes: [{ effect: 'create' }],
      })
    },
  }
}
