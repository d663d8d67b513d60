import { expect, test } from 'vitest'

import { idOf, launch, testCloud } from '../test/cloud.ts'

test('the console log grows with a reboot, and starts again with a rebuild', async () => {
  const server = await launch(await (await testCloud()).signIn())
  const log = async (length?) => (await server.act({ 'os-getConsoleOutput': { length } })).body.output
  const first = await log()
  await server.act({ reboot: { type: 'HARD' } })
  const second = await log()
  expect(second.slice(0, first.length)).toBe(first)
  expect(second.match(/Linux version/g)).toHaveLength(2)
  expect(await log(3)).toBe(second.split('\n').slice(-3).join('\n'))
  await server.act({ rebuild: { imageRef: idOf.image('cirros') } })
  expect((await log()).match(/Linux version/g)).toHaveLength(1)
})
