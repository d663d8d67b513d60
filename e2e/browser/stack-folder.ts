/** A folder of templates as someone would keep it, and the means to drop it on the page. */
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

import type { Page } from '@playwright/test'

type Files = Record<string, string | Buffer>

const part = (prefix: string) => `heat_template_version: 2021-04-16
resources:
  text:
    type: OS::Heat::Value
    properties: { value: { get_file: note.txt } }
outputs:
  note:
    value: { list_join: ['', ['${prefix}', { get_attr: [text, value] }]] }
`

export const MAIN = `# The shop, as its team wrote it.
heat_template_version: 2021-04-16
description: A shop with a front and a back.
parameter_groups:
  - label: Access
    description: Who gets in.
    parameters: [password, token]
parameters:
  password:
    type: string
    label: Password
    hidden: true
    constraints:
      - length: { min: 8 }
        description: Eight characters at the least.
  token: { type: string, label: Token, hidden: true }
  flavor:
    type: string
    label: Flavor
    description: The size of each server.
    constraints: [{ custom_constraint: nova.flavor }]
  stage:
    type: string
    label: Stage
    constraints: [{ allowed_values: [dev, prod] }]
  workers: { type: number, label: Workers, default: 2 }
  site: { type: string, label: Site, default: north, immutable: true }
  debug: { type: boolean, label: Debug, default: false }
  zones: { type: comma_delimited_list, label: Zones, default: [a] }
  limits: { type: json, label: Limits, default: { rate: 1 } }
resources:
  front: { type: front/part.yaml }
  back: { type: back/part.yaml }
outputs:
  front: { value: { get_attr: [front, note] } }
  back: { value: { get_attr: [back, note] } }
  secrets: { value: [{ get_param: password }, { get_param: token }] }
  settings: { value: [{ get_param: debug }, { get_param: zones }, { get_param: limits }] }
`

/** It lacks back/note.txt. */
export const SHOP: Files = {
  'main.yaml': MAIN,
  'env.yaml': 'parameters:\n  stage: prod\n  token: from-the-environment\n',
  'front/part.yaml': part('front: '),
  'front/note.txt': Buffer.from('\uFEFFcafé\r\nopen', 'utf16le'),
  'back/part.yaml': part('back: ').replaceAll('\n', '\r\n'),
  'logo.png': Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]),
  '.git/HEAD': 'ref: refs/heads/main\n',
}

export async function writeFolder(folder: string, files: Files): Promise<string> {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true })
    await writeFile(join(folder, path), content)
  }
  return folder
}

/** Through the browser itself, since a script cannot make the entries of a folder. */
export async function drop(page: Page, ...paths: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page)
  const { width = 0, height = 0 } = page.viewportSize() ?? {}
  const data = { items: [], files: paths, dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await session.send('Input.dispatchDragEvent', { type, x: width * 0.7, y: height / 2, data })
  await session.detach()
}
