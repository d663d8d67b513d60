import type { Tables } from '../cloud.ts'
import { rangeOf, versionOf } from '../network/ip.ts'
import { attachmentsOf } from '../volume/attachments.ts'
import type { Server } from './model.ts'
import { portsOf } from './nics.ts'

const BOOTS = [
  'create',
  'rebuild',
  'start',
  'reboot',
  'unshelve',
  'resize',
  'revertResize',
  'rescue',
  'unrescue',
]
const SHUTDOWN = [
  '[  OK  ] Stopped OpenSSH server daemon.',
  '[  OK  ] Unmounted local file systems.',
  '[  OK  ] Reached target System Shutdown.',
]

function boot(tables: Tables, server: Server, at: number): string[] {
  const { hostname, flavor, keyName } = server
  const kernel = [
    'Linux version 6.12.0-cloud-amd64 #1 SMP PREEMPT_DYNAMIC',
    'Command line: root=LABEL=rootfs ro console=tty1 console=ttyS0',
    'DMI: OpenStack Foundation OpenStack Nova',
    'Hypervisor detected: KVM',
    `Memory: ${flavor.ram * 1024}K available`,
    `smp: Brought up 1 node, ${flavor.vcpus} CPUs`,
    ...attachmentsOf(tables, server.id).map(
      ({ device, volume }) => `sd: [${device.slice('/dev/'.length)}] ${volume.size} GiB, attached SCSI disk`,
    ),
    'EXT4-fs (sda1): mounted filesystem with ordered data mode',
    'Run /sbin/init as init process',
    `systemd[1]: Hostname set to <${hostname}>.`,
  ]
  const addresses = portsOf(tables, server).flatMap((port, index) =>
    port.fixed_ips.map(({ ip_address, subnet_id }) => {
      const block = rangeOf(tables.subnets.get(subnet_id)?.cidr ?? `${ip_address}/32`).cidr
      return `ci-info: eth${index} ${port.mac_address} IPv${versionOf(ip_address)} ${ip_address} in ${block}`
    }),
  )
  return [
    ...kernel.map((line, index) => `[${(index * index * 0.013_417).toFixed(6).padStart(12)}] ${line}`),
    '[  OK  ] Started Journal Service.',
    '[  OK  ] Reached target Local File Systems.',
    '[  OK  ] Started Network Configuration.',
    `cloud-init: running 'init' at ${new Date(at).toUTCString()}`,
    ...addresses,
    keyName ? `ci-info: authorized the key ${keyName}` : 'ci-info: no authorized SSH keys',
    '[  OK  ] Started OpenSSH server daemon.',
    '[  OK  ] Reached target Multi-User System.',
    ...(server.userData ? ['cloud-init: running the user data'] : []),
    'cloud-init: finished. Datasource DataSourceOpenStackLocal.',
    '',
    `${hostname} login:`,
  ]
}

/** One boot for each time that the server's history says it came up, since its disk was last written. */
export function bootLog(tables: Tables, server: Server): string[] {
  const boots = server.actions.filter(
    ({ action, finishedAt, failed }) => BOOTS.includes(action) && finishedAt !== null && !failed,
  )
  const later = boots.slice(
    boots.findLastIndex(({ action }) => action === 'create' || action === 'rebuild') + 1,
  )
  const first = boots.at(-later.length - 1)?.startedAt ?? server.createdAt
  return [
    ...boot(tables, server, first),
    ...later.flatMap(({ startedAt }) => [...SHUTDOWN, ...boot(tables, server, startedAt)]),
    ...(server.vmState === 'stopped' ? SHUTDOWN : []),
  ]
}
