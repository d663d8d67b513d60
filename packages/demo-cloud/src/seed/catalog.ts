import type { Flavor } from '../compute/model.ts'
import { idOf, type Seeding } from './names.ts'

const MIB = 2 ** 20

function flavor(
  id: string,
  name: string,
  vcpus: number,
  ram: number,
  disk: number,
  more?: Partial<Flavor>,
): Flavor {
  const usual = { ephemeral: 0, swap: 0, rxtxFactor: 1, isPublic: true, projectIds: [] }
  return { ...usual, id, name, vcpus, ram, disk, description: null, extraSpecs: {}, ...more }
}

const DEDICATED = { description: 'Dedicated cores', extraSpecs: { 'hw:cpu_policy': 'dedicated' } }

export const FLAVORS = {
  tiny: flavor('1', 'm1.tiny', 1, 512, 1),
  small: flavor('2', 'm1.small', 1, 2048, 20),
  medium: flavor('3', 'm1.medium', 2, 4096, 40),
  large: flavor('4', 'm1.large', 4, 8192, 80),
  xlarge: flavor('5', 'm1.xlarge', 8, 16_384, 160),
  compute: flavor('6', 'c1.large', 8, 8192, 80, DEDICATED),
  memory: flavor('7', 'r1.large', 4, 32_768, 80, { description: 'For databases and caches' }),
  gpu: flavor('8', 'g1.large', 8, 32_768, 200, {
    description: 'One GPU',
    extraSpecs: { 'resources:VGPU': '1' },
  }),
  storage: flavor('9', 'd1.large', 4, 16_384, 40, {
    description: 'Local scratch disk, by arrangement',
    ephemeral: 400,
    swap: 4096,
    isPublic: false,
    projectIds: [idOf.project('demo')],
    extraSpecs: { 'hw:numa_nodes': '1', 'quota:disk_write_iops_sec': '20000' },
  }),
}

const IMAGES = {
  cirros: { mib: 21, min_disk: 0, min_ram: 0, days: 800, properties: {} },
  'fedora-coreos': {
    mib: 1720,
    min_disk: 0,
    min_ram: 0,
    days: 200,
    properties: { os_distro: 'fedora-coreos' },
  },
  'ubuntu-22.04': {
    mib: 650,
    min_disk: 8,
    min_ram: 1024,
    days: 790,
    properties: { os_distro: 'ubuntu', os_version: '22.04' },
  },
  'ubuntu-24.04': {
    mib: 590,
    min_disk: 8,
    min_ram: 1024,
    days: 450,
    properties: { os_distro: 'ubuntu', os_version: '24.04' },
  },
  'debian-13': {
    mib: 420,
    min_disk: 4,
    min_ram: 512,
    days: 440,
    properties: { os_distro: 'debian', os_version: '13' },
  },
  'rocky-9': {
    mib: 610,
    min_disk: 10,
    min_ram: 2048,
    days: 600,
    properties: { os_distro: 'rocky', os_version: '9' },
  },
  'windows-server-2022': {
    mib: 11_300,
    min_disk: 20,
    min_ram: 2048,
    days: 700,
    properties: { os_distro: 'windows', os_type: 'windows', os_version: '2022' },
  },
}
export type ImageName = keyof typeof IMAGES

export function seedCatalog({ tables, daysAgo }: Seeding): void {
  for (const row of Object.values(FLAVORS)) tables.flavors.put(row)
  for (const [name, { mib, days, ...image }] of Object.entries(IMAGES)) {
    tables.images.put({
      ...image,
      id: idOf.image(name),
      name,
      owner: idOf.project('admin'),
      visibility: 'public',
      disk_format: 'qcow2',
      size: mib * MIB,
      createdAt: daysAgo(days),
    })
  }
}
