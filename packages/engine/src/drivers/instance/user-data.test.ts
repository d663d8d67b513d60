import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'

import { mergeMonitoring } from './user-data.ts'

const SCRIPT = '#!/bin/bash\necho monitor'
const asCloudInit = (text) => parse(text, { version: '1.1' })

test('any script arrives as it was written, with its mode as text', () => {
  const body = fc.string({
    unit: fc.constantFrom('\n', '\r\n', ' ', '\t', '#', ': ', '- ', '"', "'", '|', 'é', '---', 'yes'),
  })
  fc.assert(
    fc.property(body, (rest) => {
      const own = `#!/bin/bash\n${rest}`
      const merged = mergeMonitoring(own, SCRIPT)
      expect(merged.startsWith('#cloud-config\n')).toBe(true)
      expect(
        asCloudInit(merged).write_files.map(({ content, permissions }) => [content, permissions]),
      ).toEqual([
        [own.trim(), '0777'],
        [SCRIPT, '0777'],
      ])
    }),
    { seed: 5, numRuns: 300 },
  )
})

test('a cloud-config keeps its meaning, also with a BOM and CRLF', () => {
  const own =
    '#cloud-config\npackage_update: yes\nwrite_files:\n  - {path: /a, permissions: "0644", content: "no"}\nruncmd: [ls]\n'
  for (const text of [own, `\uFEFF${own.replaceAll('\n', '\r\n')}`]) {
    expect(asCloudInit(mergeMonitoring(text, SCRIPT))).toMatchObject({
      package_update: true,
      write_files: [{ permissions: '0644', content: 'no' }, { content: SCRIPT }],
      runcmd: ['ls', ['bash', '/run/scripts/cloud-monitoring-script.sh']],
    })
  }
})
