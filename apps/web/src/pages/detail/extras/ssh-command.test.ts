import { expect, test } from 'vitest'

import { sshCommand } from './ssh-command.ts'

const fixed = (address) => ({ address, type: 'fixed', network: 'private', mac: null })
const addresses = [fixed('fd00::5'), fixed('10.0.0.5'), fixed('10.1.0.5')]

test('the address is the floating one, then the one for access, then IPv4', () => {
  const floating = { ...fixed('203.0.113.9'), type: 'floating' as const }
  expect(sshCommand([...addresses, floating], '10.1.0.5')).toBe('ssh 203.0.113.9')
  expect(sshCommand(addresses, '10.1.0.5')).toBe('ssh 10.1.0.5')
  expect(sshCommand(addresses, null)).toBe('ssh 10.0.0.5')
  expect(sshCommand([], null)).toBeUndefined()
})

test.each([
  [{ adminUser: 'ops', osDistro: 'ubuntu' }, 'ops'],
  [{ osDistro: 'fedora-coreos', name: 'nodes' }, 'core'],
  [{ osDistro: null, name: 'Debian 13' }, 'debian'],
  [{ adminUser: 'me; echo', name: 'ubuntu' }, 'ubuntu'],
  [{ adminUser: '-v', name: 'ubuntu' }, 'ubuntu'],
])('the image %j has the user %s', (image, user) => {
  expect(sshCommand(addresses, null, image)).toBe(`ssh ${user}@10.0.0.5`)
})
