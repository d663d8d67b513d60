/** The spare hosts, on which no other test's server lands. Each belongs to one test. */
import type { Project, Tenancy } from './project.ts'
import { until } from './until.ts'
import { only, Witness } from './witness.ts'

interface NovaService {
  id: string
  status: string
  disabled_reason: string | null
}

export async function spareHost(name: 'compute-4' | 'compute-5', tenancy: Tenancy, project: Project) {
  const user = await tenancy.addAdmin(project)
  const witness = await Witness.signIn(user, project.name)
  const { nova } = witness
  const service = async () =>
    only(await nova.list<NovaService>(`/os-services?binary=nova-compute&host=${name}`, 'services'))
  const set = async (fields: object) => nova.put(`/os-services/${(await service()).id}`, fields)
  tenancy.afterwards(async () => {
    // Nova keeps a host forced down for as long as a server that was evacuated from it exists.
    await Promise.all((await witness.servers()).map(({ id }) => witness.deleteServer(id)))
    await set({ status: 'disabled', disabled_reason: 'Kept as a spare', forced_down: false })
  })
  return {
    /** An administrator in the project. */
    user,
    service,
    set,
    async boot(server: string, fields: object = {}) {
      // The host tells Placement that it is enabled a moment after Nova has answered.
      const attempt = async () => {
        const booted = await witness.bootServer(server, { availability_zone: `az-1:${name}`, ...fields })
        if (booted.status === 'ERROR') await witness.deleteServer(booted.id)
        return booted
      }
      return until(`${name} to take ${server}`, attempt, ({ status }) => status === 'ACTIVE')
    },
    async hostOf(id: string) {
      const { server } = await nova.get<{ server: { 'OS-EXT-SRV-ATTR:host': string } }>(`/servers/${id}`)
      return server['OS-EXT-SRV-ATTR:host']
    },
  }
}
