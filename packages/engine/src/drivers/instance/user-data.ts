/** What an instance is given at first boot: its user data, with VK Cloud's monitoring script merged in. */
import type { InputsOf } from '@sextant/resources'
import { Document, isMap, isScalar, isSeq, parseDocument } from 'yaml'

import { invalid } from '../../problem.ts'
import type { Instance } from './read.ts'

const MAX_ENCODED = 65_535
const CLOUD_CONFIG = '#cloud-config'

const SHELLS = new Map([
  ['#!/bin/bash', { folder: '/run/scripts/', extension: 'sh' }],
  [
    '#ps1',
    { folder: 'C:\\Program Files\\Cloudbase Solutions\\Cloudbase-Init\\LocalScripts\\', extension: 'ps1' },
  ],
])

export function base64(text: string): string {
  return Buffer.from(text).toString('base64')
}

const firstLine = (text: string) => text.split(/\r?\n/, 1)[0] ?? ''

function readConfig(text: string): Document {
  // cloud-init reads YAML 1.1. Editing the document, not its value, keeps every scalar as it was written.
  const document = parseDocument(text.slice(CLOUD_CONFIG.length), { version: '1.1', intAsBigInt: true })
  const [error] = document.errors
  if (error)
    throw invalid({
      path: 'userData',
      message: `This cloud-config is not valid YAML: see line ${error.linePos?.[0].line ?? 1}.`,
    })
  if (document.contents === null || (isScalar(document.contents) && document.contents.value === null))
    return new Document({}, { compat: 'yaml-1.1' })
  if (!isMap(document.contents))
    throw invalid({ path: 'userData', message: 'A cloud-config must be a mapping of keys to values.' })
  return document
}

function append(document: Document, key: string, item: unknown): void {
  const present = document.get(key)
  if (isSeq(present)) present.add(document.createNode(item))
  else if (present === undefined || present === null) document.set(key, document.createNode([item]))
  else
    throw invalid({
      path: 'userData',
      message: `${key} must be a list, so that the monitoring script can be added to it.`,
    })
}

export function mergeMonitoring(userData: string, script: string): string {
  const [own, monitoring] = [userData.trim(), script.trim()]
  if (!own) return script
  const shell = SHELLS.get(firstLine(monitoring))
  if (!shell)
    throw invalid({
      path: 'cloudMonitoring.script',
      message: 'To be merged with user data, its first line must be #!/bin/bash or #ps1.',
    })
  const isConfig = firstLine(own) === CLOUD_CONFIG
  if (!isConfig && firstLine(own) !== firstLine(monitoring)) {
    throw invalid({
      path: 'userData',
      message: `To be merged with the monitoring script, its first line must be ${CLOUD_CONFIG} or ${firstLine(monitoring)}.`,
    })
  }

  const document = readConfig(isConfig ? own : CLOUD_CONFIG)
  const scripts = [...(isConfig ? [] : [['user-script', own]]), ['cloud-monitoring-script', monitoring]]
  for (const [name, content] of scripts) {
    const path = `${shell.folder}${name}.${shell.extension}`
    append(document, 'write_files', { path, permissions: '0777', content })
    // Cloudbase-Init runs whatever is in its folder.
    if (shell.extension === 'sh') append(document, 'runcmd', ['bash', path])
  }
  return `${CLOUD_CONFIG}\n${document.toString({ lineWidth: 0, directives: false })}`
}

/** As Nova takes it, or undefined for none. */
export function encodeUserData({
  userData = '',
  cloudMonitoring,
}: Partial<InputsOf<Instance>>): string | undefined {
  const script = cloudMonitoring?.script
  if (cloudMonitoring && typeof script !== 'string')
    throw invalid({ path: 'cloudMonitoring.script', message: 'There is no stored script to keep. Enter it.' })
  const encoded = base64(typeof script === 'string' ? mergeMonitoring(userData, script) : userData)
  if (encoded.length > MAX_ENCODED) {
    throw invalid({
      path: userData ? 'userData' : 'cloudMonitoring.script',
      message: 'With the monitoring script, the user data comes to more than 49,149 bytes.',
    })
  }
  return encoded || undefined
}

export function encodeFiles({
  personalities = [],
}: Partial<InputsOf<Instance>>): { path: string; contents: string }[] | undefined {
  return personalities.length > 0
    ? personalities.map(({ file, content }) => ({ path: file, contents: base64(content) }))
    : undefined
}

export const MONITORING_KEY = 'service_user_id'

export function monitoringMetadata({ cloudMonitoring }: Partial<InputsOf<Instance>>): Record<string, string> {
  return cloudMonitoring ? { [MONITORING_KEY]: cloudMonitoring.serviceUserId } : {}
}
