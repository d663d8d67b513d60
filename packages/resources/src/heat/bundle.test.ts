import fc from 'fast-check'
import { expect, test } from 'vitest'

import { bundle } from './bundle.ts'
import { describeFlaw } from './document.ts'
import { pack, sortHeap } from './folder.ts'
import { relativePath, resolvePath } from './paths.ts'
import { unbundle } from './unbundle.ts'

const template = (types = [], files = []) =>
  [
    'heat_template_version: 2021-04-16',
    'resources:',
    ...types.map((type, n) => `  t${n}: { type: ${String(type)} } # kept`),
    ...files.map(
      (file, n) => `  f${n}: { type: OS::Heat::Value, properties: { value: { get_file: ${String(file)} } } }`,
    ),
  ].join('\n')
const flawsOf = (Bin, Files) => bundle({ templateOpts: { Bin, Files } }).flaws.map(describeFlaw)

test('a name is relative to the file that it stands in, and only names are rewritten', () => {
  const Files = {
    'a/t.yaml': template([], ['x.sh', '../x.sh']),
    'a/x.sh': 'inner',
    'x.sh': 'outer',
    spare: '',
  }
  const { files, flaws, template: root } = bundle({ templateOpts: { Bin: template(['./a/t.yaml']), Files } })
  expect(flaws).toEqual([])
  expect(root.text).toBe(template(['"a/t.yaml"']))
  expect(files).toEqual({
    'a/t.yaml': template([], ['"a/x.sh"', '"x.sh"']),
    'a/x.sh': 'inner',
    'x.sh': 'outer',
  })
})

test('every missing file is named, with what refers to it', () => {
  const root = template(['a/t.yaml', 'b.yml', 'https://example.org/c.yaml'], ['https://example.org/d'])
  expect(flawsOf(root, { 'a/t.yaml': template(['gone.yaml'], ['x.sh']) })).toEqual([
    'a/t.yaml, line 3: a/gone.yaml is missing.',
    'a/t.yaml, line 4: a/x.sh is missing.',
    expect.stringMatching(/^Line 4: .*b\.yml.*ends in \.yaml/),
    expect.stringMatching(/^Line 6: https:\/\/example.org\/d is missing. Heat fetches no such file/),
  ])
})

test('a file that only Heat’s flat rule finds is used, and pointed out', () => {
  const Files = { 'a/t.yaml': template([], ['x.sh']), 'x.sh': '' }
  expect(bundle({ templateOpts: { Bin: template(['a/t.yaml']), Files } })).toMatchObject({
    flaws: [],
    strays: [{ file: 'a/t.yaml', missing: 'a/x.sh' }],
  })
})

test('cycles and excess are refused', () => {
  const chain = (length) =>
    Object.fromEntries(
      Array.from({ length }, (_, n) => [`${n}.yaml`, template(n + 1 < length ? [`${n + 1}.yaml`] : [])]),
    )
  expect(
    flawsOf(template(['a.yaml']), { 'a.yaml': template(['b.yaml']), 'b.yaml': template(['a.yaml']) }),
  ).toEqual([expect.stringContaining('a.yaml → b.yaml → a.yaml')])
  expect(flawsOf(template(['0.yaml']), chain(5))).toEqual([])
  expect(flawsOf(template(['0.yaml']), chain(6))).toEqual(['Its templates nest 6 deep, and the limit is 5.'])
  expect(flawsOf(template(), chain(201))).toEqual(['There are 201 files, and the limit is 200.'])
  expect(flawsOf(template(), { a: 'x'.repeat(2 ** 20) })).toEqual([
    expect.stringContaining('the limit is 1,024 KiB'),
  ])
})

test('later environments win, unless a strategy joins them', () => {
  const Files = {
    'env/a.yaml':
      'parameters: { s: a, l: a, j: { x: { p: 1 } } }\nresource_registry: { My::T: ../t.yaml, My::U: OS::Heat::None }',
    't.yaml': template(),
  }
  const Bin =
    'parameter_merge_strategies: { l: merge, j: deep_merge }\nparameters: { s: b, l: b, j: { x: { q: 2 } } }'
  const templateOpts = { Bin: `${template()}\nparameters: { l: { type: comma_delimited_list } }` }
  const { environment, files } = bundle({
    templateOpts,
    environmentOpts: { Bin, Paths: ['env/a.yaml'], Files },
  })
  expect(environment).toEqual({
    parameters: { s: 'b', l: 'a,b', j: { x: { p: 1, q: 2 } } },
    resource_registry: { 'My::T': 't.yaml', 'My::U': 'OS::Heat::None' },
  })
  expect(Object.keys(files)).toEqual(['t.yaml'])
})

test('an environment’s numbers reach Heat as they were written', () => {
  const { environment } = bundle({
    environmentOpts: { Bin: 'parameters: { a: 1.0, b: 12345678901234567890, c: 2 }' },
  })
  expect(environment.parameters).toEqual({ a: '1.0', b: '12345678901234567890', c: 2 })
})

test('an environment with Heat’s mask or a stray section is refused', () => {
  const { flaws } = bundle({ environmentOpts: { Bin: 'parameter: {}\nparameters: { p: "******" }' } })
  expect(flaws.map(describeFlaw)).toEqual([
    expect.stringContaining('no section parameter.'),
    expect.stringContaining('mask'),
  ])
})

test('the root of a folder is the template that nothing names, and only what is used is packed', () => {
  const heap = new Map([
    ['app/lib.yaml', template([], ['run.sh'])],
    ['app/run.sh', 'run'],
    ['app/stacks/site.yaml', template(['../lib.yaml'])],
    ['app/env.yaml', 'parameters: { a: 1 }'],
    ['app/README.md', 'Read me.'],
  ])
  const { roots, environments } = sortHeap(heap)
  expect(roots).toEqual(['app/stacks/site.yaml', 'app/lib.yaml'])
  const source = pack(heap, roots[0], environments)
  expect(Object.keys(source.templateOpts.Files).toSorted()).toEqual(['../lib.yaml', '../run.sh'])
  expect(bundle(source)).toMatchObject({ flaws: [], environment: { parameters: { a: 1 } } })
})

const folder = fc
  .array(fc.constantFrom('a', 'b'), { maxLength: 3 })
  .map((parts) => parts.map((part) => `${part}/`).join(''))

test('a relative path leads where it was meant to', () => {
  const property = fc.property(folder, folder, (from, to) => {
    expect(resolvePath(`${from}t.yaml`, relativePath(`${from}t.yaml`, `${to}x`))).toBe(`${to}x`)
  })
  fc.assert(property, { seed: 5 })
})

test('wherever files lie, each gets its own namesake, and what Heat keeps bundles to the same again', () => {
  const property = fc.property(folder, folder, folder, (top, middle, bottom) => {
    const [root, nested, script] = [`${top}root.yaml`, `${middle}t.yaml`, `${bottom}x.sh`]
    const heap = new Map([
      ...[top, middle, bottom].map((each) => [`${each}x.sh`, `${each}x.sh`]),
      [root, template([relativePath(root, nested)], ['x.sh'])],
      [nested, template([], [relativePath(nested, script), 'x.sh'])],
    ])
    const sent = bundle(pack(heap, root, []))
    expect([...sent.flaws, ...sent.strays]).toEqual([])
    const contents = ({ files, template: { value } }) =>
      [...files[value.resources.t0.type].matchAll(/get_file: "?([^\s"]+)/g)].map(([, key]) => files[key])
    expect(contents(sent)).toEqual([script, `${middle}x.sh`])

    const again = bundle(unbundle({ template: sent.template.value, files: sent.files, environment: {} }))
    expect(contents(again)).toEqual(contents(sent))
  })
  fc.assert(property, { seed: 5, numRuns: 150 })
})
