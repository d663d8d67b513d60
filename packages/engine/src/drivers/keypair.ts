import { path } from '@sextant/openstack'
import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { type Context, nova } from '../context.ts'
import type { Driver, Live } from '../driver.ts'
import { invalid } from '../problem.ts'
import { defineStep } from '../step.ts'
import { deleteIfThere, maybeText, toExtra } from './wire.ts'

type Keypair = typeof kinds.keypair

const schema = z.object({
  keypair: z.object({ name: z.string(), public_key: z.string(), fingerprint: maybeText }),
})

/** Nova takes these characters in a name only from this microversion. */
const WIDER_NAMES = { pattern: /[@.]/, version: { min: '2.92' } }

function algorithmOf(publicKey: string): string | null {
  const type = /^\S+/.exec(publicKey)?.[0] ?? ''
  return ['Ed25519', 'ECDSA', 'RSA'].find((name) => type.includes(name.toLowerCase())) ?? null
}

function toLive({ keypair }: z.infer<typeof schema>): Live<Keypair> {
  const { name, fingerprint } = keypair
  const publicKey = keypair.public_key.trim()
  return {
    id: name,
    name,
    status: null,
    inputs: { name, publicKey },
    outputs: { fingerprint, algorithm: algorithmOf(publicKey), privateKey: null },
  }
}

async function find(ctx: Context, name: string): Promise<Live<Keypair> | undefined> {
  const found = await nova(ctx).find(path`/os-keypairs/${name}`, { schema })
  // Nova's database ignores letter case, but tracking and locks need the one true name.
  return found?.keypair.name === name ? toLive(found) : undefined
}

const create = defineStep<{ name: string; publicKey: string; extra?: object }>('keypair.create', {
  async call({ ctx, args: { name, publicKey, extra } }) {
    const { requestId } = await nova(ctx).request('POST', '/os-keypairs', {
      body: { keypair: { ...extra, name, public_key: publicKey } },
      version: WIDER_NAMES.pattern.test(name) ? WIDER_NAMES.version : undefined,
    })
    return { requestId, id: name }
  },
  async look({ ctx, args }) {
    const found = await find(ctx, args.name)
    return { made: found?.inputs.publicKey === args.publicKey ? [found.id] : [] }
  },
})

const remove = defineStep('keypair.delete', {
  call: ({ ctx, id }) => deleteIfThere(nova(ctx), path`/os-keypairs/${id}`),
})

export const keypairDriver: Driver<Keypair> = {
  kind: kinds.keypair,
  async *list(ctx) {
    for await (const page of nova(ctx).pages('/os-keypairs', { key: 'keypairs', schema }))
      yield { items: page.items.map(toLive) }
  },
  find,
  manage: {
    async create({ ctx, inputs: { name, publicKey, valueSpecs }, replaces }) {
      if (WIDER_NAMES.pattern.test(name) && !(await nova(ctx).supports(WIDER_NAMES.version))) {
        throw invalid({
          path: 'name',
          message: 'This cloud’s Nova is too old for @ or . in the name of a key pair.',
        })
      }
      const taken = await nova(ctx).find(path`/os-keypairs/${name}`, { schema })
      if (taken && taken.keypair.name !== replaces?.id) {
        throw invalid({ path: 'name', message: `You already have a key pair named ${taken.keypair.name}.` })
      }
      return { steps: [create(`Create key pair ${name}`, { name, publicKey, extra: toExtra(valueSpecs) })] }
    },
    remove: async ({ live }) => ({
      steps: [remove(`Delete key pair ${live.name}`, {}, { removes: true })],
      losses: [`The public key stored as ${live.name}. Instances that already have it keep it.`],
    }),
    succeed: ({ live, wanted }) => ({ deleteFirst: wanted.name?.toLowerCase() === live.name.toLowerCase() }),
  },
}
