import { type InputsOf, kinds } from '@sextant/resources'
import { z } from 'zod'

import { magnum } from '../../context.ts'
import type { Live } from '../../driver.ts'
import { collection, maybeText, textMap, time } from '../wire.ts'

export type Template = typeof kinds.clusterTemplate
export type TemplateInput = Exclude<keyof InputsOf<Template>, 'region'>

const RENAMED: Partial<Record<TemplateInput, string>> = {
  image: 'image_id',
  flavor: 'flavor_id',
  masterFlavor: 'master_flavor_id',
}

export const TEMPLATE_INPUTS = kinds.clusterTemplate.inputFields
  .map(({ name }) => name)
  .filter((name): name is TemplateInput => name !== 'region')

export function wireName(input: TemplateInput): string {
  return RENAMED[input] ?? input.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)
}

export const templates = collection(kinds.clusterTemplate, {
  service: magnum,
  path: '/clustertemplates',
  listPath: '/clustertemplates/detail',
  key: 'clustertemplates',
  schema: z.looseObject({
    uuid: z.string(),
    name: maybeText,
    project_id: maybeText,
    user_id: maybeText,
    public: z.boolean().nullish(),
    labels: textMap,
    created_at: time,
    updated_at: time,
  }),
  belongs: (template, ctx) => template.public === true || template.project_id === ctx.scope.projectId,
  toLive: (template) => ({
    id: template.uuid,
    name: template.name ?? '',
    status: null,
    // Not checked against the declaration: an old cloud's Swarm template is still to be shown.
    inputs: Object.fromEntries(
      TEMPLATE_INPUTS.map((name) => [name, template[wireName(name)]]).filter(
        ([, value]) => value !== null && value !== '',
      ),
    ) as Live<Template>['inputs'],
    outputs: {
      version: template.labels.kube_tag ?? null,
      projectId: template.project_id,
      userId: template.user_id,
      createdAt: template.created_at,
      updatedAt: template.updated_at,
    },
  }),
})
