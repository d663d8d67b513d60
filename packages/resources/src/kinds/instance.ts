import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind, type FieldError } from '../kind.ts'
import { flag, ipV4, ipV6, list, oneOf, reference, secretText, text, verbatim } from '../values.ts'
import { novaMap, output, region } from './common.ts'
import { actions } from './instance-actions.ts'
import { blockDevice, bootsFromVolume, diskErrors } from './instance-disks.ts'
import { schedulerHints } from './instance-hints.ts'
import { lifecycle } from './instance-lifecycle.ts'
import { nic } from './instance-networks.ts'

/** Nova takes 65,535 characters of base64. */
const USER_DATA_BYTES = 49_149

const bytes = (data: string) => new TextEncoder().encode(data).length

const personality = z.strictObject({
  file: field(
    text(
      255,
      z.regex(/^\//, 'Enter an absolute path.'),
      z.refine((path) => bytes(path) <= 255, 'Use at most 255 bytes.'),
    ),
    { label: 'Path', placeholder: '/etc/motd', format: 'code' },
  ),
  content: field(verbatim(), { label: 'Content', widget: 'code', format: 'code' }),
})

const inputs = z.strictObject({
  name: field(text(), { label: 'Name', effect: 'inPlace' }),
  imageId: field(reference().optional(), {
    label: 'Image',
    effect: 'rebuild',
    ref: { kind: 'image', where: { status: 'active' } },
    prompt: true,
  }),
  imageName: field(reference().optional(), { label: 'Image', effect: 'rebuild', nameOf: 'imageId' }),
  flavorId: field(reference().optional(), {
    label: 'Flavor',
    effect: 'resize',
    ref: { kind: 'flavor' },
    widget: 'flavor',
    prompt: true,
  }),
  flavorName: field(reference().optional(), { label: 'Flavor', effect: 'resize', nameOf: 'flavorId' }),
  networks: field(list(nic, 32).optional(), {
    label: 'Networks',
    effect: 'inPlace',
    unordered: true,
    chosenBy: 'cloud',
    prompt: true,
    unlisted: true,
  }),
  keyPair: field(reference().optional(), {
    label: 'Key pair',
    help: 'Its public key is installed for SSH at first boot.',
    effect: 'rebuild',
    ref: { kind: 'keypair', by: 'name' },
  }),
  securityGroupIds: field(list(reference(), 100).optional(), {
    label: 'Security groups',
    help: 'With none chosen, a new instance gets the group named default.',
    effect: 'inPlace',
    ref: { kind: 'securityGroup' },
    unordered: true,
    chosenBy: 'cloud',
  }),
  securityGroups: field(list(reference(), 100).optional(), {
    label: 'Security groups',
    effect: 'inPlace',
    nameOf: 'securityGroupIds',
    excludes: ['securityGroupIds'],
    unordered: true,
  }),
  blockDevices: field(list(blockDevice, 32).optional(), {
    label: 'Block devices',
    help: 'To boot from a new volume, add one device with the source image and a size. Further volumes can also be attached later, without replacing the instance.',
    section: 'Disks',
    effect: 'replace',
    unreadable: true,
  }),
  availabilityZone: field(reference().optional(), {
    label: 'Availability zone',
    section: 'Placement and power',
    effect: 'replace',
    ref: { kind: 'availabilityZone', by: 'name', where: { available: true } },
    chosenBy: 'cloud',
  }),
  availabilityZoneHints: field(text().optional(), {
    label: 'Zone and host',
    help: 'zone:host:node. Only an administrator may name a host or a node.',
    section: 'Placement and power',
    effect: 'replace',
    excludes: ['availabilityZone'],
    unreadable: true,
  }),
  schedulerHints,
  powerState: field(oneOf(['active', 'shutoff', 'paused', 'suspended', 'shelved_offloaded']).optional(), {
    label: 'Power state',
    section: 'Placement and power',
    effect: 'inPlace',
    default: 'active',
    format: 'status',
  }),
  userData: field(
    verbatim(z.refine((data) => bytes(data) <= USER_DATA_BYTES, 'Use at most 49,149 bytes.')).optional(),
    {
      label: 'User data',
      help: 'A script or cloud-config that runs at first boot. Only you can read it back.',
      placeholder: '#cloud-config',
      section: 'First boot',
      effect: 'rebuild',
      secret: 'author',
      unreadable: true,
      widget: 'code',
      format: 'code',
    },
  ),
  personalities: field(list(personality, 50).optional(), {
    label: 'Injected files',
    help: 'Written into the instance at first boot. Only you can read them back.',
    section: 'First boot',
    effect: 'rebuild',
    needs: { max: '2.56' },
    secret: 'author',
    unreadable: true,
    unordered: true,
  }),
  cloudMonitoring: field(
    z
      .strictObject({
        script: field(secretText(), {
          label: 'Monitoring script',
          secret: 'always',
          widget: 'code',
          format: 'code',
        }),
        serviceUserId: field(text(), { label: 'Service user ID' }),
      })
      .optional(),
    {
      label: 'Cloud monitoring',
      help: 'For VK Cloud. The script is merged into the user data.',
      section: 'Cloud monitoring',
      effect: 'rebuild',
      unreadable: true,
    },
  ),
  adminPass: field(verbatim(z.maxLength(255, 'Use at most 255 characters.')).optional(), {
    label: 'Administrator password',
    help: 'Not every image or hypervisor can set one.',
    section: 'First boot',
    effect: 'inPlace',
    secret: 'always',
    unreadable: true,
    chosenBy: 'cloud',
    widget: 'password',
  }),
  configDrive: field(flag().optional(), {
    label: 'Config drive',
    help: 'Also hand the metadata and user data to the instance on a small disk.',
    section: 'First boot',
    effect: 'replace',
    default: false,
  }),
  metadata: field(novaMap().optional(), {
    label: 'Metadata',
    section: 'Metadata and tags',
    effect: 'inPlace',
    shared: true,
  }),
  tags: field(list(text(60, z.regex(/^[^,/]*$/, 'A tag cannot hold a comma or a slash.')), 50).optional(), {
    label: 'Tags',
    section: 'Metadata and tags',
    effect: 'inPlace',
    needs: { min: '2.26' },
    shared: true,
    unordered: true,
  }),
  networkMode: field(oneOf(['auto', 'none']).optional(), {
    label: 'Network mode',
    help: 'In place of networks: let Nova find or make one, or start with none.',
    section: 'Addressing',
    effect: 'replace',
    needs: { min: '2.37' },
    excludes: ['networks'],
    unreadable: true,
  }),
  accessIpV4: field(ipV4().optional(), {
    label: 'Advertised IPv4',
    help: 'A label that Nova stores. It changes no address.',
    section: 'Addressing',
    effect: 'inPlace',
    format: 'code',
  }),
  accessIpV6: field(ipV6().optional(), {
    label: 'Advertised IPv6',
    section: 'Addressing',
    effect: 'inPlace',
    format: 'code',
  }),
  ...lifecycle,
  region,
})

function rules(values: Partial<z.output<typeof inputs>>, action: 'create' | 'update'): FieldError[] {
  const errors: FieldError[] = []
  const blame = (path: string, message: string) => errors.push({ path, message })
  const { blockDevices = [], networks = [] } = values
  const hasImage = Boolean(values.imageId ?? values.imageName)
  if (!hasImage && !bootsFromVolume(blockDevices, hasImage)) blame('imageId', 'Choose an image.')
  if (!(values.flavorId ?? values.flavorName)) blame('flavorId', 'Choose a flavor.')
  if (values.cloudMonitoring && Object.hasOwn(values.metadata ?? {}, 'service_user_id')) {
    blame(
      action === 'create' ? 'metadata' : 'cloudMonitoring',
      'Cloud monitoring sets the metadata key service_user_id itself.',
    )
  }
  if (networks.filter((each) => each.accessNetwork).length > 1)
    blame('networks', 'Only one network can be used for access.')
  if (action === 'update') return errors

  networks.forEach(({ port, fixedIpV4, fixedIpV6 }, index) => {
    if (port && (fixedIpV4 ?? fixedIpV6))
      blame(
        `networks.${index}.${fixedIpV4 ? 'fixedIpV4' : 'fixedIpV6'}`,
        'An existing port already has its address.',
      )
  })
  if (values.vendorOptions?.getPasswordData) {
    if (!values.keyPair) blame('keyPair', 'The Windows password is encrypted to a key pair, so choose one.')
    if (values.adminPass)
      blame('adminPass', 'Windows makes its own password when you wait for it, so leave this blank.')
  }
  if (values.personalities?.length && blockDevices.some((each) => each.volumeType ?? each.multiattach)) {
    blame(
      'personalities',
      'No Nova version takes injected files together with a volume type or a shared volume.',
    )
  }
  return [...errors, ...diskErrors(blockDevices, hasImage)]
}

export const addressSchema = z.object({
  address: field(z.string(), { label: 'Address', format: 'code' }),
  network: field(z.string(), { label: 'Network' }),
  type: field(z.enum(['fixed', 'floating']), { label: 'Type' }),
  mac: output.code('MAC address'),
})
export type Address = z.infer<typeof addressSchema>

export const instance = defineKind({
  name: 'instance',
  label: 'instance',
  plural: 'instances',
  summary: 'An instance is a virtual machine, booted from an image.',
  service: 'compute',
  provider: { pulumi: 'compute/instance:Instance', terraform: 'compute_instance_v2' },
  group: 'Compute',
  verb: 'Launch',
  inputs,
  rules,
  outputs: z.object({
    addresses: field(z.array(addressSchema), { label: 'Addresses', format: 'addresses' }),
    accessIpV4: output.code('Access IPv4'),
    accessIpV6: output.code('Access IPv6'),
    vcpus: output.number('vCPUs'),
    ram: output.number('Memory', 'MiB'),
    disk: output.number('Root disk', 'GiB'),
    volumes: output.list('Volumes', { ref: { kind: 'volume' }, unlisted: true }),
    locked: field(z.boolean().nullable(), { label: 'Locked', default: false }),
    serverGroups: output.list('Server group', { ref: { kind: 'serverGroup' } }),
    computeInstanceId: output.code('ID'),
    passwordData: output.text('Encrypted password', {
      help: 'Base64 of the Windows password, encrypted to the key pair.',
      unlisted: true,
    }),
    allMetadata: output.map('All metadata'),
    allTags: output.list('All tags'),
    createdAt: output.time('Created'),
    updatedAt: output.time('Updated'),
  }),
  hasStatus: true,
  waitsFor: [{ kind: 'subnet', sharing: 'network' }],
  columns: ['addresses', 'flavorName', 'imageId', 'availabilityZone', 'createdAt'],
  sort: '-createdAt',
  actions,
  wizard: 'launch',
  extras: ['ssh', 'password', 'console', 'actionLog'],
  related: [
    { title: 'Interfaces', kind: 'interfaceAttach', field: 'instanceId' },
    { title: 'Floating IPs', kind: 'floatingIpAssociate', field: 'instanceId' },
    { title: 'Volumes', kind: 'volumeAttach', field: 'instanceId' },
  ],
})
