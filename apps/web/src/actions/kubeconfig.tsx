import type { Row } from '@sextant/resources'
import { addClientKey, makeClientKey } from '@sextant/resources/kubeconfig'

import { call } from '../api/client.ts'
import type { Scope } from '../api/queries.ts'
import { ShellLine } from '../ui/Copy.tsx'
import { Notice } from '../ui/Notice.tsx'
import { safeFileName, saveFile } from '../util/files.ts'

const day = new Intl.DateTimeFormat('en', { dateStyle: 'long' })

export async function saveKubeconfig(scope: Scope, row: Row) {
  // Browsers offer WebCrypto only over HTTPS and on localhost.
  const key = globalThis.crypto.subtle ? await makeClientKey() : undefined
  const reply = await call('issueKubeconfig', { ...scope, id: row.id }, { body: { csr: key?.csr } })
  const file = `${safeFileName(row.name, 'cluster')}.kubeconfig`
  saveFile(
    file,
    key && reply.clientCertificate ? addClientKey(reply.kubeconfig, key.privateKey) : reply.kubeconfig,
  )

  return (
    <>
      <p>
        Saved as <b className="font-medium">{file}</b>. In the folder that holds it, run:
      </p>
      <ShellLine command={`export KUBECONFIG="$PWD/${file}"`} />
      {reply.expiresAt ? (
        <>
          <p className="text-muted">
            {key
              ? 'Its private key was made in this browser and never left it.'
              : 'This page is not served over HTTPS, so the server made the private key. It kept no copy.'}
          </p>
          <Notice
            tone="warning"
            title={`Full access to the cluster until ${day.format(new Date(reply.expiresAt))}`}
          >
            <p>Keep the file private. Only rotating the cluster’s CA revokes it.</p>
          </Notice>
        </>
      ) : (
        <Notice tone="warning">
          This cluster has TLS turned off, so the file holds no certificate or key.
        </Notice>
      )}
    </>
  )
}
