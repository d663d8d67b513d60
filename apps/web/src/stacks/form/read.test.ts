import { DEFAULT, SECRET } from '@sextant/resources'
import { expect, test } from 'vitest'

import { ENVIRONMENT, suggestName, TEMPLATE, ticked, withArrival, withFile } from './draft.ts'
import { fromChooser } from './gather.ts'
import { controlOf, groupsOf } from './parameters.ts'
import { stackReader } from './read.ts'

const template = (...lines) => ['heat_template_version: 2021-04-16', ...lines].join('\n')
const nesting = (...types) => template('resources:', ...types.map((type, n) => `  r${n}: { type: ${type} }`))
const arrival = (files, folder) => ({
  folder,
  files: Object.entries(files).map(([path, text]) => ({ path, text })),
})

const Bin = `${nesting('../lib/a.yaml')}
parameters:
  size: { type: number, default: 1 }
  key: { type: string, hidden: true }
  token: { type: string, hidden: true }
  site: { type: string, immutable: true }`
const stack = {
  id: 'id',
  inputs: {
    name: 'shop',
    templateOpts: { Bin, Files: { '../lib/a.yaml': template() } },
    environmentOpts: { Paths: ['./env.yaml'], Files: { './env.yaml': SECRET, 'mapped.yaml': template() } },
    parameters: { size: 3, key: SECRET, site: 'north' },
  },
  outputs: { allParameters: { size: '3', key: SECRET, token: SECRET, site: 'north' } },
}

function edited(resource, edit = (draft) => draft, entries = []) {
  const { start, read } = stackReader(resource)
  const { parts, errors } = read({ ...start, name: 'shop', draft: edit(start.draft), entries })
  return { inputs: parts[0].change.inputs, errors }
}

test('an untouched form sends nothing, and neither do values that mean the same', () => {
  expect(edited(stack)).toEqual({ inputs: {}, errors: [] })
  const entries = [
    { name: 'size', text: '3.0' },
    { name: 'key', text: '' },
    { name: 'site', text: 'south' },
    { name: 'gone', text: 'x' },
  ]
  expect(edited(stack, undefined, entries)).toEqual({ inputs: {}, errors: [] })
})

test('a parameter can be reset or retyped, but not to Heat’s mask', () => {
  const { inputs, errors } = edited(stack, undefined, [
    { name: 'size' },
    { name: 'key', text: 'new' },
    { name: 'token', text: '******' },
  ])
  expect(inputs).toEqual({ parameters: { size: DEFAULT, key: 'new' } })
  expect(errors).toEqual([{ path: controlOf('token'), message: expect.stringContaining('mask') }])
})

test('an edit of one text leaves the other input out', () => {
  const { inputs } = edited(stack, (draft) => withFile(draft, { path: TEMPLATE, text: `${Bin}\n# More` }))
  expect(inputs).toEqual({ templateOpts: { ...stack.inputs.templateOpts, Bin: `${Bin}\n# More` } })
})

test('a secret environment goes back as its mask, with the files that it may name', () => {
  const pasted = { path: ENVIRONMENT, text: 'parameters: { size: 2 }' }
  expect(edited(stack, (draft) => ticked(withFile(draft, pasted), ENVIRONMENT, true)).inputs).toEqual({
    environmentOpts: { ...stack.inputs.environmentOpts, Bin: pasted.text },
  })
  expect(edited(stack, (draft) => ticked(draft, 'env.yaml', false)).inputs).toEqual({ environmentOpts: null })
})

test('a new folder replaces the files, and a secret lasts unless the folder has its text', () => {
  const files = { 'app/main.yaml': Bin, 'lib/a.yaml': template('# New') }
  const { inputs, errors } = edited(stack, (draft) => withArrival(draft, arrival(files, 'shop'), []))
  expect(errors).toEqual([])
  expect(inputs).toEqual({ templateOpts: { Bin, Files: { '../lib/a.yaml': template('# New') } } })

  const whole = arrival(
    { ...files, 'app/env.yaml': 'parameters: { token: t }', 'app/dev.yaml': 'parameters: {}' },
    'shop',
  )
  expect(edited(stack, (draft) => withArrival(draft, whole, [])).inputs.environmentOpts).toEqual({
    Paths: ['env.yaml'],
    Files: { 'env.yaml': 'parameters: { token: t }' },
  })
})

test('a loose file takes the name that is wanted, and so does a folder that is a part', () => {
  const root = (draft) => withArrival(draft, arrival({ 'main.yaml': nesting('lib/a.yaml') }), [])
  expect(edited(undefined, root).errors[0].message).toBe('main.yaml, line 3: lib/a.yaml is missing.')
  for (const folder of [undefined, 'lib']) {
    const part = arrival({ 'a.yaml': template() }, folder)
    expect(
      edited(undefined, (draft) => withArrival(root(draft), part, ['lib/a.yaml'])).inputs.templateOpts,
    ).toEqual({
      Bin: nesting('lib/a.yaml'),
      Files: { 'lib/a.yaml': template() },
    })
  }
})

test('a namesake in the top folder does not stand in for a dropped file', () => {
  const files = {
    'main.yaml': nesting('lib/a.yaml', 'b.yaml'),
    'lib/a.yaml': nesting('b.yaml'),
    'b.yaml': template(),
  }
  expect(edited(undefined, (draft) => withArrival(draft, arrival(files, 'shop'), [])).errors).toEqual([
    { path: 'flaws', message: 'lib/a.yaml, line 3: lib/b.yaml is missing.' },
  ])
})

test('files without a template say why', async () => {
  const errorsOf = async (...files) => {
    const chosen = await fromChooser(files)
    return edited(undefined, (draft) => withArrival(draft, chosen, [])).errors.map(({ message }) => message)
  }
  expect(await errorsOf(new File(['resources: {}'], 'a.yaml'))).toEqual([
    expect.stringMatching(/^a.yaml, line 1: .*needs/),
  ])
  expect(await errorsOf(new File(['\0'], 'a.zip'))).toEqual([expect.stringContaining('a.zip is not UTF-8')])
  expect(await errorsOf(new File(['a'], 'a.txt'), new File(['b'], 'b.txt'))).toEqual([
    expect.stringContaining('None of these'),
  ])
})

test('a suggested name is one that Heat takes', () => {
  expect(suggestName({ folder: '2024 my shop (copy)' }, { root: 'main.yaml' })).toBe('my-shop-copy')
  expect(suggestName({}, { root: 'hello_world.yaml' })).toBe('hello_world')
})

test('each parameter is shown once, whatever the groups say', () => {
  const groups = [
    { label: 'One', parameters: ['b', 'b', 'gone'] },
    { label: 'Two', parameters: ['b'] },
  ]
  expect(groupsOf({ groups, parameters: [{ name: 'a' }, { name: 'b' }] })).toEqual([
    { label: 'One', parameters: [{ name: 'b' }] },
    { label: 'Other parameters', parameters: [{ name: 'a' }] },
  ])
})
