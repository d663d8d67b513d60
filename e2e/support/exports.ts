/** A project with something of every kind in it, and text that would break careless code. */
import type { ExportFormat } from '@sextant/resources'

import { adopt, create, instanceInputs, newPublicKey } from './changes.ts'
import type { Project } from './project.ts'
import type { Sextant } from './sextant.ts'

export const ODD_TEXT = 'a "b" ${c} %{d} $${e} `f` \\g \'h\' # é'
export const SCRIPT = `#!/bin/sh\n\n  echo \${HOME} %{x} $$ \`id\` "\\n"\nEOT\n`
export const PASSWORD = 'correct-horse'

const TEMPLATE = `heat_template_version: 2021-04-16
parameters:
  size: { type: number, default: 1 }
  token: { type: string, hidden: true }
`

export async function textOf(sent: Promise<Response>): Promise<string> {
  const response = await sent
  const text = await response.text()
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}: ${text}`)
  return text
}

export const exported = (sextant: Sextant, format: ExportFormat, query = '') =>
  textOf(sextant.get(`/export?format=${format}${query}`))

/** Some is made through Sextant, and some behind its back and then adopted. Gives the ids by key. */
export async function furnish(sextant: Sextant, { witness, subnetId, networkId }: Project) {
  const [back, volume, imageId] = await Promise.all([
    witness.createNetwork('back', '10.31.0.0/24'),
    witness.createVolume('data'),
    witness.imageId('cirros'),
    witness.createRouter(subnetId),
    witness.nova.create('/os-keypairs', 'keypair', { name: 'laptop', public_key: `${newPublicKey()}\n` }),
  ])
  const spare = await witness.createFloatingIp({ description: 'spare' })
  const group = await witness.neutron.create('/security-groups', 'security_group', { name: 'legacy' })
  const rule = { security_group_id: group.id, direction: 'ingress', protocol: '6', description: ODD_TEXT }
  await witness.neutron.create('/security-group-rules', 'security_group_rule', rule)
  const disk = { source_type: 'image', destination_type: 'volume', uuid: imageId, volume_size: 1 }
  const booting = witness.bootServer(ODD_TEXT, {
    imageRef: '',
    block_device_mapping_v2: [{ ...disk, boot_index: 0, delete_on_termination: true }],
    networks: [{ uuid: networkId }, { uuid: back.networkId }],
  })

  const ref = ($ref: string, output = 'id') => ({ $ref, output })
  const rules = [
    { ipProtocol: 'tcp', fromPort: 443, cidr: '0.0.0.0/0' },
    { ipProtocol: 'icmp', fromPort: 8 },
    { ipProtocol: 'udp', self: true },
    { ipProtocol: 'tcp', fromPort: 22, fromGroupId: group.id },
  ]
  const web = instanceInputs('web', {
    keyPair: 'laptop',
    securityGroupIds: [ref('firewall')],
    schedulerHints: { group: ref('spread') },
    metadata: { note: ODD_TEXT, 'fn::join': 'no', for: '007' },
    tags: ['blue'],
    userData: SCRIPT,
    adminPass: PASSWORD,
    configDrive: true,
    accessIpV4: '192.0.2.1',
    timeouts: { create: '10m' },
  })
  const { results } = await sextant.change(
    adopt('keypair', 'laptop'),
    adopt('floatingIp', spare.id),
    adopt('securityGroup', group.id),
    create('securityGroup', { name: 'web', description: ODD_TEXT, rules }, 'firewall'),
    create('serverGroup', { name: 'spread', policies: 'soft-anti-affinity' }, 'spread'),
    create('instance', web, 'web'),
    create('floatingIp', { pool: 'public' }, 'ip'),
    create('floatingIpAssociate', { floatingIp: ref('ip', 'address'), instanceId: ref('web') }),
    create('volumeAttach', { instanceId: ref('web'), volumeId: volume.id }),
    create('interfaceAttach', { instanceId: ref('web'), networkId: back.networkId }),
    create('stack', {
      name: 'app',
      templateOpts: { Bin: TEMPLATE },
      parameters: { size: 2, token: PASSWORD },
    }),
  )
  const legacy = await booting
  await sextant.change(adopt('instance', legacy.id))
  const idOf = (key: string) => results.find((each) => each.key === key)?.id ?? ''
  await sextant.put(`/resources/instance/${idOf('web')}/protection`, { protected: true })
  return { web: idOf('web'), firewall: idOf('firewall'), ip: idOf('ip'), legacy: legacy.id }
}
