import { join } from 'node:path'

import { create, instanceInputs, NO_CHANGE, update } from '../support/changes.ts'
import { runFolder } from '../support/environment.ts'
import { expect, test } from '../support/fixtures.ts'
import { startServer } from '../support/server.ts'
import { Sextant } from '../support/sextant.ts'
import { until } from '../support/until.ts'
import { only } from '../support/witness.ts'

test('logins, tracked state and a running operation outlive a crash', async ({
  project,
  witness,
}, testInfo) => {
  const flags = [
    '--clouds',
    join(runFolder(), 'clouds.yaml'),
    '--port',
    '0',
    '--data',
    join(runFolder(), project.name),
  ]
  const start = () => startServer(flags, testInfo.outputPath('server.log'))
  let server = await start()
  try {
    const before = await Sextant.signIn(project.member, project.id, server.url)
    const inputs = instanceInputs('survivor', { powerState: 'shutoff', userData: '#cloud-config\n' })
    const operation = await before.start(await before.plan(create('instance', inputs)))
    await until(
      'the server to appear',
      () => witness.servers(),
      (servers) => servers.length > 0,
    )
    await server.stop('SIGKILL')

    server = await start()
    const after = Object.assign(new Sextant(project.id, server.url), { cookie: before.cookie })
    const { results } = await after.succeed(operation)
    const { id, status } = only(await witness.servers())
    expect(status).toBe('SHUTOFF')
    expect(results).toMatchObject([{ id }])
    expect(await after.plan(update('instance', id, inputs))).toMatchObject(NO_CHANGE)
  } finally {
    await server.stop()
  }
})
