/** What each input of an instance must put on the wire. `compute-inputs.test.ts` explains the rows. */
import { expect } from 'vitest'

/** For an edit that has several right calls. The cloud tells the value, so the next plan shows if it arrived. */
export const SEEN_LIVE = []

const action = (body) => ['POST /action', body]

export function instanceCases(ids) {
  const launch = (server, more) => ['POST /servers', { server, ...more }]
  const input = (inputs, server, edit) => ({ inputs, sends: launch(server), edit })
  const nic = (given, sent, edit) => input({ networks: [given] }, { networks: [sent] }, edit)
  const attach = (interfaceAttachment) => ['POST /os-interface', { interfaceAttachment }]
  const hint = (given, sent) => ({
    inputs: { schedulerHints: [given] },
    sends: launch({}, { 'os:scheduler_hints': sent }),
  })
  const disk = (given, sent, more) => ({
    inputs: { blockDevices: [{ sourceType: 'blank', volumeSize: 2, ...given }], ...more },
    sends: launch({
      block_device_mapping_v2: expect.arrayContaining([expect.objectContaining(sent)]),
    }),
  })
  const image = (inputs) =>
    input(inputs, { imageRef: ids.coreos }, action({ rebuild: { imageRef: ids.coreos } }))
  const flavor = (inputs) => input(inputs, { flavorRef: '2' }, action({ resize: { flavorRef: '2' } }))
  const group = (inputs) => input(inputs, { security_groups: [{ name: ids.firewall }] }, SEEN_LIVE)
  const labelled = (inputs, server) => input(inputs, server, ['PUT ', { server }])
  const file = { file: '/etc/motd', content: 'Grüße' }
  const personality = [{ path: '/etc/motd', contents: 'R3LDvMOfZQ==' }]
  const injected = input({ personalities: [file] }, { personality }, action({ rebuild: { personality } }))
  const cloudMonitoring = { script: '#!/bin/bash\nwatch', serviceUserId: 'u-1' }
  const script = { user_data: btoa(cloudMonitoring.script) }

  return {
    name: labelled({ name: 'renamed' }, { name: 'renamed' }),
    imageId: image({ imageId: ids.coreos, imageName: undefined }),
    imageName: image({ imageName: 'fedora-coreos' }),
    flavorId: flavor({ flavorId: '2', flavorName: undefined }),
    flavorName: flavor({ flavorName: 'm1.small' }),
    'networks.uuid': nic({ uuid: ids.back }, { uuid: ids.back }, attach({ net_id: ids.back })),
    'networks.name': nic({ name: 'back' }, { uuid: ids.back }, attach({ net_id: ids.back })),
    'networks.fixedIpV4': nic(
      { name: 'front', fixedIpV4: '10.40.0.201' },
      { fixed_ip: '10.40.0.201' },
      SEEN_LIVE,
    ),
    'networks.port': nic({ port: 'spare' }, { port: ids.port }, attach({ port_id: ids.port })),
    networkMode: input({ networkMode: 'none', networks: undefined }, { networks: 'none' }),
    keyPair: input(
      { keyPair: 'laptop' },
      { key_name: 'laptop' },
      action({ rebuild: { key_name: 'laptop' } }),
    ),
    securityGroupIds: group({ securityGroupIds: [ids.firewall] }),
    securityGroups: group({ securityGroups: ['firewall'] }),
    'blockDevices.sourceType': disk(
      { sourceType: 'snapshot', uuid: 'earlier', bootIndex: -1 },
      { source_type: 'snapshot', uuid: ids.snapshot, destination_type: 'volume' },
    ),
    'blockDevices.uuid': disk(
      { sourceType: 'volume', uuid: 'bootable', volumeSize: undefined },
      { source_type: 'volume', uuid: ids.bootable, boot_index: 0 },
      { imageName: undefined },
    ),
    'blockDevices.destinationType': disk(
      { destinationType: 'local' },
      { destination_type: 'local' },
      { flavorName: 'roomy' },
    ),
    'blockDevices.volumeSize': disk({ volumeSize: 7 }, { volume_size: 7, boot_index: -1 }),
    'blockDevices.deleteOnTermination': disk({ deleteOnTermination: true }, { delete_on_termination: true }),
    'blockDevices.bootIndex': disk({ bootIndex: 1 }, { boot_index: 1 }),
    'blockDevices.guestFormat': disk(
      { destinationType: 'local', guestFormat: 'swap', volumeSize: 512 },
      { guest_format: 'swap', volume_size: 512 },
      { flavorName: 'roomy' },
    ),
    'blockDevices.volumeType': disk({ volumeType: 'multiattach' }, { volume_type: 'multiattach' }),
    'blockDevices.deviceType': disk({ deviceType: 'cdrom' }, { device_type: 'cdrom' }),
    'blockDevices.diskBus': disk({ diskBus: 'scsi' }, { disk_bus: 'scsi' }),
    availabilityZone: {
      ...input({ availabilityZone: 'az-2' }, { availability_zone: 'az-2' }),
      before: { availabilityZone: 'az-1' },
    },
    availabilityZoneHints: input(
      { availabilityZoneHints: 'az-1:compute-2' },
      { availability_zone: 'az-1:compute-2' },
    ),
    'schedulerHints.group': hint({ group: 'apart' }, { group: ids.group }),
    'schedulerHints.differentHosts': hint({ differentHosts: ['host'] }, { different_host: [ids.host] }),
    'schedulerHints.sameHosts': hint({ sameHosts: ['host'] }, { same_host: [ids.host] }),
    'schedulerHints.queries': hint(
      { queries: ['>=', '$free_ram_mb', '1024'] },
      { query: expect.stringMatching(/^\[">=","\$free_ram_mb","?1024"?\]$/) },
    ),
    'schedulerHints.targetCell': hint({ targetCell: 'cell1' }, { target_cell: 'cell1' }),
    'schedulerHints.differentCells': hint({ differentCells: ['cell2'] }, { different_cell: ['cell2'] }),
    'schedulerHints.buildNearHostIp': hint(
      { buildNearHostIp: '192.0.2.1/25' },
      { build_near_host_ip: '192.0.2.1', cidr: '/25' },
    ),
    'schedulerHints.additionalProperties': hint({ additionalProperties: { rack: 'r7' } }, { rack: 'r7' }),
    powerState: { inputs: { powerState: 'shutoff' }, sends: action({ 'os-stop': null }) },
    userData: input(
      { userData: '#!/bin/sh\n' },
      { user_data: btoa('#!/bin/sh\n') },
      action({ rebuild: { user_data: btoa('#!/bin/sh\n') } }),
    ),
    'personalities.file': injected,
    'personalities.content': injected,
    'cloudMonitoring.script': input({ cloudMonitoring }, script, action({ rebuild: script })),
    'cloudMonitoring.serviceUserId': input(
      { cloudMonitoring },
      { metadata: { service_user_id: 'u-1' } },
      SEEN_LIVE,
    ),
    adminPass: input(
      { adminPass: 's3cret' },
      { adminPass: 's3cret' },
      action({ changePassword: { adminPass: 's3cret' } }),
    ),
    configDrive: input({ configDrive: true }, { config_drive: true }),
    metadata: input({ metadata: { role: 'db' } }, { metadata: { role: 'db' } }, [
      'POST /metadata',
      { metadata: { role: 'db' } },
    ]),
    tags: input({ tags: ['blue'] }, { tags: ['blue'] }, ['PUT /tags', { tags: ['blue'] }]),
    accessIpV4: labelled({ accessIpV4: '192.0.2.7' }, { accessIPv4: '192.0.2.7' }),
    accessIpV6: labelled({ accessIpV6: '2001:DB8:0::7' }, { accessIPv6: '2001:db8::7' }),
  }
}
