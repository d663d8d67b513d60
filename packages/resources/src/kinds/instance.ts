import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind, type FieldError } from '../kind.ts'
import { flag, ipV4, list, oneOf, reference, text, textMap, verbatim } from '../values.ts'
import { output, region } from './common.ts'

/** Nova takes 65,535 characters of base64. */
const USER_DATA_BYTES = 49_149

const nic = z
  .strictObject({
    uuid: field(reference().optional(), {
      label: 'Network',
      ref: { kind: 'network', where: { attachable: true } },
      prompt: true,
    }),
    name: field(reference().optional(), { label: 'Network', nameOf: 'uuid' }),
    fixedIpV4: field(ipV4().optional(), {
      label: 'Fixed IP',
      section: 'More',
      chosenBy: 'cloud',
      format: 'code',
    }),
    port: field(reference().optional(), {
      label: 'Existing port',
      help: 'Use a port that you made yourself. It keeps its own address and security groups.',
      section: 'More',
      ref: { kind: 'port', where: { attached: false } },
    }),
  })
  .refine((each) => each.uuid ?? each.name ?? each.port, {
    path: ['uuid'],
    error: 'Choose a network or a port.',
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
    unordered: true,
  }),
  availabilityZone: field(reference().optional(), {
    label: 'Availability zone',
    section: 'Placement and power',
    effect: 'replace',
    ref: { kind: 'availabilityZone', by: 'name', where: { available: true } },
    chosenBy: 'cloud',
  }),
  powerState: field(oneOf(['active', 'shutoff', 'paused', 'suspended', 'shelved_offloaded']).optional(), {
    label: 'Power state',
    section: 'Placement and power',
    effect: 'inPlace',
    default: 'active',
    format: 'status',
  }),
  userData: field(
    verbatim(
      z.refine(
        (data) => new TextEncoder().encode(data).length <= USER_DATA_BYTES,
        'Use at most 49,149 bytes.',
      ),
    ).optional(),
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
  metadata: field(
    textMap(
      { pattern: /^[\w :.-]{1,255}$/, message: 'Keys take letters, digits, spaces and - _ : . only.' },
      255,
    ).optional(),
    {
      label: 'Metadata',
      help: 'Keys set outside Sextant are left alone.',
      section: 'Metadata and tags',
      effect: 'inPlace',
      shared: true,
    },
  ),
  tags: field(list(text(60, z.regex(/^[^,/]*$/, 'A tag cannot hold a comma or a slash.')), 50).optional(), {
    label: 'Tags',
    help: 'Tags set outside Sextant are left alone.',
    section: 'Metadata and tags',
    effect: 'inPlace',
    needs: { min: '2.26' },
    shared: true,
    unordered: true,
  }),
  region,
})

function rules(values: Partial<z.output<typeof inputs>>, action: 'create' | 'update'): FieldError[] {
  const errors: FieldError[] = []
  if (!(values.imageId ?? values.imageName)) errors.push({ path: 'imageId', message: 'Choose an image.' })
  if (!(values.flavorId ?? values.flavorName)) errors.push({ path: 'flavorId', message: 'Choose a flavor.' })
  if (action === 'update') return errors
  if (values.securityGroupIds && values.securityGroups) {
    errors.push({ path: 'securityGroupIds', message: 'Give securityGroupIds or securityGroups, not both.' })
  }
  values.networks?.forEach(({ port, fixedIpV4 }, index) => {
    if (port && fixedIpV4) {
      errors.push({
        path: `networks.${index}.fixedIpV4`,
        message: 'An existing port already has its address.',
      })
    }
  })
  return errors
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
    volumes: output.list('Volumes', { ref: { kind: 'volume' } }),
    allMetadata: output.map('All metadata'),
    allTags: output.list('All tags'),
    createdAt: output.time('Created'),
    updatedAt: output.time('Updated'),
  }),
  hasStatus: true,
  columns: ['addresses', 'flavorName', 'imageId', 'availabilityZone', 'createdAt'],
  sort: '-createdAt',
  actions: {
    start: { label: 'Start', from: ['SHUTOFF'] },
    stop: { label: 'Stop', from: ['ACTIVE', 'ERROR'], caution: 'It is down until you start it again.' },
    reboot: { label: 'Reboot', from: ['ACTIVE'], caution: 'It is down while it restarts.' },
    confirmResize: { label: 'Confirm resize', from: ['VERIFY_RESIZE'] },
    revertResize: {
      label: 'Revert resize',
      from: ['VERIFY_RESIZE'],
      caution: 'It restarts on its old flavor.',
    },
  },
})
