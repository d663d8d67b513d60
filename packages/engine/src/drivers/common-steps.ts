/** The steps that most kinds are made and deleted by. */
import { path, type ServiceClient, type VersionRange } from '@sextant/openstack'
import { z } from 'zod'

import type { Context } from '../context.ts'
import { defineStep, newSince, type StepType } from '../step.ts'
import { deleteIfThere } from './wire.ts'

interface Collection {
  service: (ctx: Context) => ServiceClient
  path: string
}

interface Creation<Fields> extends Collection {
  /** The key that wraps the fields, in the request and in the reply. */
  key: string
  /** The ids of the resources that a request with these fields could have made. */
  lookalikes(ctx: Context, fields: Fields): Promise<string[]>
}

/** For a resource that is not ready as soon as it exists. */
type Waiting = Pick<StepType, 'done' | 'timeoutMs'>

export function defineCreate<Fields extends object>(
  type: string,
  creation: Creation<Fields>,
  waiting: Waiting = {},
) {
  const { service, key } = creation
  const schema = z.object({ [key]: z.object({ id: z.string() }) })
  return defineStep<{ fields: Fields; version?: VersionRange }, string[]>(type, {
    ...waiting,
    mark: ({ ctx, args }) => creation.lookalikes(ctx, args.fields),
    async call({ ctx, args: { fields, version } }) {
      const { data, requestId } = await service(ctx).request('POST', creation.path, {
        body: { [key]: fields },
        schema,
        version,
      })
      return { requestId, id: data[key]?.id }
    },
    look: async ({ ctx, args, mark }) => newSince(mark, await creation.lookalikes(ctx, args.fields)),
  })
}

export function defineDelete(type: string, { service, path: under }: Collection) {
  return defineStep(type, { call: ({ ctx, id }) => deleteIfThere(service(ctx), under + path`/${id}`) })
}
