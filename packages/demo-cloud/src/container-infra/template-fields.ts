import { isIP } from 'node:net'

import { z } from 'zod'

import { fail } from '../frame/errors.ts'
import type { Call } from '../frame/route.ts'
import { visibleImages } from '../image/images.ts'
import { checkReferences, count, flag, goesBy, labels, text } from './common.ts'

const NETWORK_DRIVERS = ['flannel', 'calico', 'cilium']
const mayBeEmpty = z.string().max(255).nullable().default(null)

export const templateFields = z.strictObject({
  name: text,
  coe: z.literal('kubernetes'),
  image_id: z.string().min(1).max(255),
  flavor_id: text,
  master_flavor_id: text,
  dns_nameserver: text,
  keypair_id: text,
  external_network_id: text,
  fixed_network: text,
  fixed_subnet: text,
  network_driver: text.transform((driver) => driver ?? 'flannel'),
  apiserver_port: count(1024)
    .pipe(z.number().max(65_535, 'Value should be lower or equal to 65535'))
    .nullable()
    .default(null),
  docker_volume_size: count(1).nullable().default(null),
  cluster_distro: text,
  http_proxy: text,
  https_proxy: text,
  no_proxy: text,
  volume_driver: text,
  registry_enabled: flag.default(false),
  labels: labels.nullable().default(null),
  tls_disabled: flag.default(false),
  public: flag.default(false),
  server_type: z.enum(['vm', 'bm']).default('vm'),
  insecure_registry: text,
  docker_storage_driver: text,
  master_lb_enabled: flag.default(false),
  floating_ip_enabled: flag.default(true),
  hidden: flag.default(false),
  tags: mayBeEmpty,
  driver: mayBeEmpty,
})
export type TemplateFields = z.output<typeof templateFields>

export const imageOf = (call: Call, { image_id }: TemplateFields) =>
  visibleImages(call).find(goesBy(image_id))

/** The checks that a create and a patch share. The key pair is only looked for when a cluster is made. */
export function checkTemplate(call: Call, given: TemplateFields): void {
  const { dns_nameserver: dns, network_driver, volume_driver, external_network_id: external } = given
  if (dns?.split(',').some((address) => !isIP(address.trim()))) {
    fail(400, `Expected a single dns address or comma separated dns list, but received ${dns}.`)
  }
  if (!NETWORK_DRIVERS.includes(network_driver)) {
    fail(
      400,
      `Network driver type ${network_driver} is not supported, expecting a ${NETWORK_DRIVERS.join('/')}/unspecified network driver.`,
    )
  }
  if (volume_driver && volume_driver !== 'cinder') {
    fail(
      400,
      `Volume driver type ${volume_driver} is not supported, expecting a cinder/unspecified volume driver.`,
    )
  }
  const image = imageOf(call, given) ?? fail(400, `Image ${given.image_id} could not be found.`)
  if (!image.properties.os_distro) fail(400, `Image ${given.image_id} doesn't contain os_distro field.`)
  checkReferences(call, given, null)
  if (external && !call.cloud.networks.filter(goesBy(external)).some((row) => row['router:external'])) {
    fail(400, `Unable to find external network ${external}.`)
  }
}

export function checkVolumeSize({ docker_storage_driver }: TemplateFields, size: number | null): void {
  if (docker_storage_driver === 'devicemapper' && (size ?? 0) < 3) {
    fail(
      400,
      `docker volume size ${size ?? 'None'} GB is not valid, expecting minimum value 3GB for devicemapper storage driver.`,
    )
  }
}
