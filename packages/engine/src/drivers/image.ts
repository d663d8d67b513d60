import { hasCode, OpenStackError } from '@sextant/openstack'
import { formatAmount, type InputsOf, kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, glance, nova } from '../context.ts'
import { type Driver, listAll, type Live } from '../driver.ts'
import { nameSome } from '../name-some.ts'
import { invalid, ProblemError } from '../problem.ts'
import { type Image, images } from './image-read.ts'
import { download, edit, register, remove, upload } from './image-steps.ts'
import { templates } from './magnum/template-read.ts'

const NO_SOURCE =
  'An image needs data, and Sextant keeps no copy of any. Upload the file, or give an address that the cloud can download it from.'

const WIRE_NAMES = {
  name: 'name',
  diskFormat: 'disk_format',
  containerFormat: 'container_format',
  visibility: 'visibility',
  minDiskGb: 'min_disk',
  minRamMb: 'min_ram',
  tags: 'tags',
  hidden: 'os_hidden',
  protected: 'protected',
} as const

function toWire(inputs: Partial<InputsOf<Image>>, takes: (name: keyof typeof WIRE_NAMES) => boolean) {
  return Object.fromEntries(
    kinds.image.inputFields.flatMap((field) => {
      const name = field.name as keyof typeof WIRE_NAMES
      return name in WIRE_NAMES && takes(name)
        ? [[WIRE_NAMES[name], inputs[name] ?? field.default ?? []]]
        : []
    }),
  )
}

async function whyNoDownload(ctx: Context): Promise<string | undefined> {
  const schema = z.object({ 'import-methods': z.object({ value: z.array(z.string()) }) })
  const info = await glance(ctx).find('/info/import', { schema })
  if (info?.['import-methods'].value.includes('web-download')) return undefined
  return 'This cloud does not download images, and neither does Sextant. Upload the file instead.'
}

async function bootedFrom(ctx: Context, { id, name }: Live<Image>): Promise<string[]> {
  const schema = z.object({ name: z.string() })
  try {
    const servers = await nova(ctx).list('/servers', { key: 'servers', query: { image: id }, schema })
    const names = servers.map((server) => server.name).toSorted()
    if (names.length === 0) return []
    return [`Instances made from ${name} keep running, but cannot be rebuilt from it: ${nameSome(names)}.`]
  } catch (error) {
    if (!(error instanceof OpenStackError)) throw error
    return [`Sextant cannot tell which instances were made from it. ${error.message}`]
  }
}

export const imageDriver: Driver<Image> = {
  ...images,
  async unsupported(ctx): Promise<Record<string, string>> {
    const reason = await whyNoDownload(ctx)
    return reason ? { imageSourceUrl: reason } : {}
  },
  manage: {
    async create({ ctx, inputs, ticket }) {
      const { name, imageSourceUrl: uri, properties } = inputs
      const message = ticket
        ? uri && 'Give a file or an address, not both.'
        : uri
          ? await whyNoDownload(ctx)
          : NO_SOURCE
      if (message) throw invalid({ path: 'imageSourceUrl', message })
      // Protection comes last, or an image whose data never arrives could not be deleted again.
      const fields = {
        ...properties,
        ...toWire(inputs, (each) => each !== 'protected' && (each !== 'hidden' || inputs.hidden === true)),
      }
      return {
        verb: ticket ? 'Upload' : undefined,
        steps: [
          register(`Create image ${name}`, { fields }),
          ...(ticket ? [upload('Send the file to the cloud', { ticket })] : []),
          ...(uri ? [download('Have the cloud download it', { uri })] : []),
          ...(inputs.protected ? [edit('Make it undeletable', { set: { protected: true } })] : []),
        ],
      }
    },
    async update({ live, present, wanted, changed }) {
      const properties = changed.has('properties') ? (wanted.properties ?? {}) : undefined
      const unset =
        properties && Object.keys(present.properties ?? {}).filter((key) => !Object.hasOwn(properties, key))
      const set = { ...properties, ...toWire(wanted, (name) => changed.has(name)) }
      return {
        steps: [edit(`Update image ${live.name}`, { set, unset })],
        warnings: unset?.includes('os_distro')
          ? ['Without os_distro, no cluster template can be made from it.']
          : [],
      }
    },
    async remove({ ctx, live }) {
      if (live.inputs.protected)
        throw new ProblemError(
          'conflict',
          `The cloud protects the image ${live.name} from deletion. Edit it first, and turn off “Undeletable” (the input protected).`,
        )
      const { size, visibility } = live.outputs
      return {
        steps: [remove(`Delete image ${live.name}`, {}, { removes: true })],
        losses: [`The image ${live.name}${size ? ` and its ${formatAmount(size, 'bytes')} of data` : ''}.`],
        warnings: [
          ...(await bootedFrom(ctx, live)),
          ...(visibility === 'public' || visibility === 'community'
            ? ['Other projects may use it too.']
            : []),
        ],
      }
    },
    async users({ ctx, live }) {
      const all = await listAll(templates, ctx).catch((error: unknown) => {
        if (hasCode(error, 'noService', 'forbidden')) return []
        throw error
      })
      // Magnum keeps a name as it was written, so another image of that name can stand in.
      const isNeededByName =
        all.some(({ inputs }) => inputs.image === live.name) &&
        !(await listAll(images, ctx)).some(
          ({ id, name, inputs }) => id !== live.id && name === live.name && !inputs.hidden,
        )
      return all
        .filter(({ inputs }) => inputs.image === live.id || (isNeededByName && inputs.image === live.name))
        .map(({ id, name }) => ({ kind: kinds.clusterTemplate.name, id, name }))
    },
  },
}
