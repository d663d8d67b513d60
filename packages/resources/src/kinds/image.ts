import { z } from 'zod'

import { field } from '../field.ts'
import { defineKind } from '../kind.ts'
import { flag, integer, list, oneOf, text } from '../values.ts'
import { anyMap, output, region } from './common.ts'

const effect = 'inPlace'
const section = 'Needs and access'
const unlisted = true

const OWN_FIELDS =
  /^(id|name|status|owner|visibility|protected|tags|size|virtual_size|checksum|(disk|container)_format|min_(disk|ram)|(created|updated|deleted)_at|deleted|self|file|schema|stores|locations?|direct_url|is_public|os_hidden|os_hash_(algo|value)|os_glance.*)$/

/** Glance keeps an image's properties and its own fields side by side. */
export const isImageProperty = (key: string): boolean => !OWN_FIELDS.test(key)

const isFetchable = (url: string) => /^https?:\/\/[^\s/@]+(\/\S*)?$/i.test(url) && URL.canParse(url)

export const image = defineKind({
  name: 'image',
  label: 'image',
  plural: 'images',
  summary: 'An image is the disk that an instance boots from.',
  service: 'image',
  provider: { pulumi: 'images/image:Image', terraform: 'images_image_v2' },
  group: 'Compute',
  verb: 'Upload',
  wizard: 'upload',
  inputs: z.strictObject({
    name: field(text(), { label: 'Name', effect }),
    imageSourceUrl: field(
      text(2048, z.refine(isFetchable, 'Enter an http or https address, without a password.')).optional(),
      {
        label: 'Source address',
        help: 'The cloud downloads the image from here.',
        effect: 'replace',
        unreadable: true,
        prompt: true,
      },
    ),
    diskFormat: field(
      oneOf(['qcow2', 'raw', 'iso', 'vmdk', 'vhd', 'vhdx', 'vdi', 'ploop', 'ami', 'ari', 'aki']),
      { label: 'Format', effect: 'replace', unlisted },
    ),
    visibility: field(oneOf(['private', 'shared', 'community', 'public']).optional(), {
      label: 'Visibility',
      help: 'Shared is for the projects that you invite, and community for any that knows its id. Public needs an administrator.',
      effect,
      default: 'private',
      unlisted,
    }),
    properties: field(anyMap(65_535).optional(), {
      label: 'Properties',
      help: 'Such as hw_disk_bus. A cluster template needs os_distro.',
      section: 'Properties and tags',
      effect,
      shared: true,
    }),
    tags: field(list(text(), 128).optional(), {
      label: 'Tags',
      section: 'Properties and tags',
      effect,
      unordered: true,
    }),
    minDiskGb: field(integer(0).optional(), {
      label: 'Minimum disk',
      unit: 'GiB',
      section,
      effect,
      default: 0,
      unlisted,
    }),
    minRamMb: field(integer(0).optional(), {
      label: 'Minimum memory',
      unit: 'MiB',
      section,
      effect,
      default: 0,
      unlisted,
    }),
    hidden: field(flag().optional(), {
      label: 'Hidden',
      help: 'Other projects’ lists leave it out, but its id still works.',
      section,
      effect,
      default: false,
    }),
    protected: field(flag().optional(), {
      label: 'Undeletable',
      help: 'The cloud refuses to delete it, whichever tool asks.',
      section,
      effect,
      default: false,
    }),
    containerFormat: field(
      oneOf(['bare', 'ovf', 'ova', 'docker', 'compressed', 'ami', 'ari', 'aki']).optional(),
      {
        label: 'Container',
        help: 'What wraps the disk. Nearly always bare.',
        section: 'Advanced',
        effect: 'replace',
        default: 'bare',
      },
    ),
    region,
  }),
  outputs: z.object({
    visibility: output.text('Visibility'),
    diskFormat: output.text('Format'),
    size: output.number('Size', 'bytes'),
    osDistro: output.text('Distribution'),
    adminUser: output.text('Default user'),
    minDisk: output.number('Minimum disk', 'GiB'),
    minRam: output.number('Minimum memory', 'MiB'),
    checksum: output.code('MD5 checksum'),
    createdAt: output.time('Created'),
  }),
  rules: ({ properties = {} }) =>
    Object.keys(properties)
      .filter((key) => !isImageProperty(key))
      .map((key) => ({
        path: 'properties',
        message: `${key} is one of Glance’s own fields, not a property.`,
      })),
  hasStatus: true,
  columns: ['visibility', 'diskFormat', 'size', 'createdAt'],
})
