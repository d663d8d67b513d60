import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stringify } from 'yaml'

import { splitText } from './expressions.ts'
import { readProgram } from './index.ts'

const lookUp = async (name, args) =>
  args.name === 'nothing' ? 'No flavor matches.' : { id: `${name}-id`, names: ['a', 'b'], ...args }
const read = (source, config) => readProgram({ source, config }, lookUp)
async function resourcesOf(source, config) {
  const { program, errors } = await read(source, config)
  expect(errors).toBeUndefined()
  return Object.fromEntries(program.resources.map((each) => [each.key, each]))
}

const SHOP = `name: shop
runtime: yaml
config:
  size: {type: integer, default: 2}
  root: {secret: true}
variables:
  flavor:
    fn::invoke:
      function: openstack:compute:getFlavor
      arguments: {vcpus: '\${size}'}
      return: id
  zones:
    fn::openstack:compute/getAvailabilityZones:getAvailabilityZones: {}
resources:
  wall:
    type: openstack:networking/secGroup:SecGroup
  ssh:
    type: openstack:networking:SecGroupRule
    properties: {securityGroupId: '\${wall.id}', protocol: tcp, portRangeMin: 22, remoteGroupId: '\${wall.id}'}
  db:
    type: vkcs:ComputeInstance
    properties:
      name: \${pulumi.project}-db
      flavorId: \${flavor}
      availabilityZone: \${zones.names[1]}
      adminPass: \${root}
      securityGroups: ['\${wall.name}']
      networks: [{name: front}, {name: back}]
    options: {protect: true, import: 1234, dependsOn: ['\${ssh}']}
  web:
    type: openstack:compute:Instance
    properties:
      userData: |
        echo $$HOME $\${PATH} $5
      metadata: {peer: '\${db.name}', url: 'pg://\${db.accessIpV4}/', version: 1.10}
  link:
    type: openstack:networking:FloatingIpAssociate
    properties: {floatingIp: 203.0.113.9, portId: '\${db.networks[1].port}'}
`

test('reads config, lookups, references, options, rules and ports', async () => {
  const { wall, db, web, link, ...others } = await resourcesOf(SHOP)
  expect(others).toEqual({})
  expect(wall.inputs).toEqual({ name: 'wall', rules: [{ ipProtocol: 'tcp', fromPort: 22, self: true }] })
  expect(db).toMatchObject({
    kind: 'instance',
    protect: true,
    importId: '1234',
    after: ['wall'],
    unset: [{ config: 'root' }],
  })
  expect(db.inputs).toMatchObject({
    name: 'shop-db',
    flavorId: 'getFlavor-id',
    availabilityZone: 'b',
    adminPass: { $secret: true },
    securityGroups: [{ $ref: 'wall' }],
  })
  expect(web).toMatchObject({
    after: ['db'],
    inputs: { userData: 'echo $HOME ${PATH} $5\n', metadata: { peer: 'shop-db', version: '1.10' } },
    holes: [{ path: ['metadata', 'url'], parts: ['pg://', { key: 'db', output: ['accessIpV4'] }, '/'] }],
  })
  expect(link.inputs).toEqual({
    floatingIp: '203.0.113.9',
    instanceId: { $ref: 'db', output: 'id' },
    networkId: 'back',
  })
})

test('a file as people save it reads like a clean one', async () => {
  const saved = `\uFEFF${SHOP.replaceAll('\n', '\r\n')}`
    .replace('resources:', 'Resources:')
    .replace('compute:Instance', 'Compute:INSTANCE')
    .replace('userData', 'UserData')
    .replace('default: 2', 'default: "2"')
    .replace('protect: true', 'Protect: "Yes"')
  expect(await resourcesOf(saved)).toEqual(await resourcesOf(SHOP))
  expect(await resourcesOf(`\`\`\`yaml\n${SHOP}\`\`\`\n`)).toEqual(await resourcesOf(`\n${SHOP}`))
})

test('a secret of config is used, and kept out of what may be shown', async () => {
  const { program, openConfig } = await read(SHOP, { root: 'hunter2', 'shop:size': '4' })
  expect(program.resources[1]).toMatchObject({ inputs: { adminPass: 'hunter2' }, unset: [] })
  expect(openConfig).toEqual({ size: '4' })
})

test('names every fault once, with its line', async () => {
  const { errors } = await read(`config:
  region: {type: string}
variables:
  file: {fn::readFile: /etc/hosts}
  image: {fn::invoke: {function: 'openstack:images:getImage'}}
  small: {fn::invoke: {function: 'openstack:compute:getFlavor', arguments: {name: nothing}}}
  loop: \${loop}
resources:
  bucket:
    type: aws:s3:Bucket
  web:
    type: openstack:compute:Instance
    properties:
      colour: blue
      userData: \${file}\${bucket.arn}
      keyPair: \${laptop.name}
      networks:
        - name: front
          speed: 10
      configDrive: perhaps
      name: \${web.colour}
    options:
      provider: other
`)
  expect(errors.map(({ line, message }) => `${line} ${message}`)).toEqual(
    [
      '2 Give region a value',
      '4 The function fn::readFile',
      '5 The function openstack:images:getImage',
      '6 getFlavor: No flavor',
      '7 This refers, in the end, to itself',
      '10 The type aws:s3:Bucket',
      '14 The property colour',
      '16 There is no resource, variable or config named laptop',
      '19 The property networks.0.speed',
      '20 Enter true or false',
      '21 web has no output named colour',
      '23 The option provider',
    ].map((start) => expect.stringMatching(`^${start}`)),
  )
})

const doubling = (line) => Array.from({ length: 40 }, (_, index) => line(index + 1, index)).join('\n')

test.each([
  ['', /lists no resources/],
  ['name: cut-short\nresources:\n', /lists no resources/],
  ['heat_template_version: rocky\nresources: {}', /Heat template/],
  ['runtime: nodejs\nresources: {}', /“nodejs”/],
  ['resources: [', /not valid YAML/],
  ['name:\u00A0a\nresources: {}', /no-break space/],
  ['resources: {}\nresources: {}', /given twice/],
  ['resources: &all {a: *all}', /at most 50 deep/],
  [
    `resources: {}\nvariables:\n  v0: &v0 [x]\n${doubling((n, m) => `  v${n}: &v${n} [*v${m}, *v${m}]`)}`,
    /200,000 values/,
  ],
  [
    `resources: {}\nvariables:\n  v0: []\n${doubling((n, m) => `  v${n}: ['\${v${m}}', '\${v${m}}']`)}`,
    /too large/,
  ],
])('refuses file %#, for the reason $1', async (source, message) => {
  expect((await read(source)).errors).toMatchObject([{ message: expect.stringMatching(message) }])
})

const seeded = { seed: 6, numRuns: 200 }
const dollars = fc.string({
  unit: fc.constantFrom('$', '{', '}', '[', ']', '"', '\\', '.', 'a', '0', '\n', 'é'),
})

test('text with its dollars doubled reads back as it was', () => {
  fc.assert(
    fc.property(dollars, (text) => {
      expect(splitText(text.replaceAll('$', () => '$$')).join('')).toBe(text)
    }),
    seeded,
  )
})

test('any document gives a program or errors with lines, and never throws', async () => {
  const key = fc.constantFrom(
    ...'type properties options name networks rules portId securityGroupId dependsOn import __proto__ constructor fn::join fn::select fn::invoke fn::toJSON function a b'.split(
      ' ',
    ),
  )
  const leaf = fc.oneof(
    dollars,
    fc.constantFrom('${a}', '${a.id}', '${b.networks[0].port}', 'x${b.name}', '${v}', '${s}', 0, null, true),
  )
  const value = fc.anything({ key, values: [leaf], maxDepth: 3, maxKeys: 3 })
  const type = fc.constantFrom(
    'compute:Instance',
    'networking:SecGroup',
    'networking:SecGroupRule',
    'networking:FloatingIpAssociate',
  )
  const resource = fc.record(
    { type: type.map((each) => `openstack:${each}`), properties: value, options: value },
    { requiredKeys: ['type'] },
  )
  const document = fc.record({
    config: fc.oneof(value, fc.constant({ s: { secret: true } })),
    variables: fc.record({ v: value }),
    resources: fc.record({ a: resource, b: resource }),
  })
  await fc.assert(
    fc.asyncProperty(document, async (each) => {
      const { program, errors = [] } = await read(stringify(each))
      expect(program === undefined).toBe(errors.length > 0)
      for (const { line } of errors) expect(line).toBeGreaterThan(0)
    }),
    seeded,
  )
})

test('a floating IP that is pointed at a Port leads to the instance that has it', async () => {
  const resource = (type, properties) => ({ type: `openstack:${type}`, properties })
  const link = (port) =>
    resource('networking:FloatingIpAssociate', { floatingIp: '192.0.2.1', portId: `\${${port}.id}` })
  const port = resource('networking:Port', { networkId: 'back' })
  const { toFirst, toSecond, toThird } = await resourcesOf(
    stringify(
      {
        resources: {
          first: port,
          second: port,
          third: port,
          web: resource('compute:Instance', { networks: [{ port: '${first.id}' }] }),
          plug: resource('compute:InterfaceAttach', { instanceId: 'db', portId: '${second.id}' }),
          toFirst: link('first'),
          toSecond: link('second'),
          toThird: link('third'),
        },
      },
      { aliasDuplicateObjects: false },
    ),
  )
  expect(toFirst.inputs).toMatchObject({ instanceId: { $ref: 'web' }, networkId: 'back' })
  expect(toSecond).toMatchObject({ inputs: { instanceId: 'db' }, after: ['plug'] })
  expect(toThird.holes).toEqual([{ path: ['instanceId'], parts: [{ key: 'third', output: ['instanceId'] }] }])
})
