import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { brotliCompress, constants, gzip } from 'node:zlib'

import tailwindcss from '@tailwindcss/vite'
import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'

/** Brotli's top quality would double the build's time, which every first `npm start` waits for. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }

/** Writes each script and style sheet twice more, so that the server compresses none of them. */
const precompress: Plugin = {
  name: 'precompress',
  async writeBundle({ dir = '' }, bundle) {
    const files = Object.values(bundle).filter(({ fileName }) => /\.(js|css)$/.test(fileName))
    await Promise.all(
      files.map(async (file) => {
        const path = join(dir, file.fileName)
        const content = file.type === 'chunk' ? file.code : file.source
        await writeFile(`${path}.br`, await promisify(brotliCompress)(content, BROTLI))
        await writeFile(`${path}.gz`, await promisify(gzip)(content, { level: 9 }))
      }),
    )
  },
}

/** What most pages use. */
const COMMON = [
  /lucide-react|src\/values\//,
  /\/(Card|Copy|CreateButton|Fold|Meter|PageHeader|SearchBox|SetupButton|SortHeader|StaleNotice|Time)\.tsx$/,
  /\/(actions\/limits|files|use-settled)\.ts$/,
  /@tanstack\/.*\/(useLocation|useQueries)\.js$/,
]

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react(), tailwindcss(), precompress],
  // The server swaps this for a fresh nonce in each reply.
  html: { cspNonce: '__CSP_NONCE__' },
  build: {
    outDir: '../../dist/web',
    emptyOutDir: true,
    chunkSizeWarningLimit: 800,
    // The server reads it to announce the chunks of the page that is asked for.
    manifest: true,
    reportCompressedSize: false,
    rolldownOptions: {
      output: {
        // Or each icon and helper that two pages share would be a request of its own.
        codeSplitting: {
          groups: [
            { name: 'shell', tags: ['$initial'], priority: 1 },
            {
              name: 'common',
              test: (id) => COMMON.some((pattern) => pattern.test(id.replaceAll('\\', '/'))),
            },
          ],
        },
      },
    },
  },
})
