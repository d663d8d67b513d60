import { kinds } from '@sextant/resources'
import { z } from 'zod'

import { magnum } from '../context.ts'
import { collection, maybeText, textMap, time } from './wire.ts'

const flag = z.boolean().nullable().default(null)

export const clusterTemplateDriver = collection(kinds.clusterTemplate, {
  service: magnum,
  path: '/clustertemplates',
  listPath: '/clustertemplates/detail',
  key: 'clustertemplates',
  schema: z.object({
    uuid: z.string(),
    name: maybeText,
    project_id: maybeText,
    image_id: maybeText,
    flavor_id: maybeText,
    master_flavor_id: maybeText,
    network_driver: maybeText,
    master_lb_enabled: flag,
    tls_disabled: flag,
    public: flag,
    labels: textMap,
    created_at: time,
  }),
  belongs: (template, ctx) => template.public === true || template.project_id === ctx.scope.projectId,
  toLive: (template) => ({
    id: template.uuid,
    name: template.name ?? '',
    status: null,
    inputs: {},
    outputs: {
      version: template.labels.kube_tag ?? null,
      image: template.image_id,
      flavor: template.flavor_id,
      masterFlavor: template.master_flavor_id,
      networkDriver: template.network_driver,
      masterLbEnabled: template.master_lb_enabled,
      tlsDisabled: template.tls_disabled,
      public: template.public,
      labels: template.labels,
      createdAt: template.created_at,
    },
  }),
})
