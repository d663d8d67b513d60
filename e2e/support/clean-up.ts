/** Removes all that a project holds. The order is that of what holds on to what. */
import { LAB_IS_DISPOSABLE } from './environment.ts'
import { removeStacks } from './stacks.ts'
import { until } from './until.ts'
import type { CinderVolume, NeutronPort, Witness } from './witness.ts'

async function removeCompute(witness: Witness): Promise<void> {
  const { nova } = witness
  const [servers, keypairs, groups] = await Promise.all([
    witness.servers(),
    witness.keypairs(),
    nova.list('/os-server-groups', 'server_groups'),
  ])
  await Promise.all([
    ...servers.map(async ({ id, locked }) => {
      if (locked) await nova.post(`/servers/${id}/action`, { unlock: null })
      await witness.deleteServer(id)
    }),
    ...keypairs.map(({ name }) => nova.delete(`/os-keypairs/${encodeURIComponent(name)}`)),
    ...groups.map(({ id }) => nova.delete(`/os-server-groups/${id}`)),
  ])
}

async function removeClusters(witness: Witness): Promise<void> {
  const { magnum } = witness
  await Promise.all((await witness.clusters()).map(({ uuid }) => witness.deleteCluster(uuid)))
  const templates = await magnum.list<{ uuid: string; public: boolean }>(
    '/clustertemplates',
    'clustertemplates',
  )
  for (const { uuid } of templates.filter((each) => !each.public))
    await magnum.delete(`/clustertemplates/${uuid}`)
}

async function removeVolumes({ cinder }: Witness): Promise<void> {
  const volumes = await until(
    'the volumes to come free',
    () => cinder.list<CinderVolume>('/volumes/detail', 'volumes'),
    (all) => all.every(({ status }) => /^(available|error)/.test(status)),
  )
  if (volumes.length === 0) return
  const snapshots = await cinder.list<{ id: string; volume_id: string }>('/snapshots', 'snapshots')
  const remove = async (path: string) => {
    await cinder.delete(path)
    await cinder.waitUntilGone(path)
  }
  const hasSnapshot = (id: string) => snapshots.some(({ volume_id }) => volume_id === id)
  await Promise.all(volumes.filter(({ id }) => !hasSnapshot(id)).map(({ id }) => remove(`/volumes/${id}`)))
  await Promise.all(snapshots.map(({ id }) => remove(`/snapshots/${id}`)))
  await Promise.all(volumes.filter(({ id }) => hasSnapshot(id)).map(({ id }) => remove(`/volumes/${id}`)))
}

async function removeImages(projectId: string, { glance }: Witness): Promise<void> {
  const images = await glance.list<{ id: string; owner: string }>(`/images?owner=${projectId}`, 'images')
  for (const { id } of images.filter(({ owner }) => owner === projectId)) await glance.delete(`/images/${id}`)
}

/** As an administrator, since nobody else can delete the default security group. */
async function removeNetworking(projectId: string, { neutron }: Witness): Promise<void> {
  const removeAll = async (plural: string) => {
    const path = `/${plural.replace('_', '-')}`
    const items = await neutron.list(`${path}?project_id=${projectId}`, plural)
    await Promise.all(items.map(({ id }) => neutron.delete(`${path}/${id}`)))
  }
  const ports = await neutron.list<NeutronPort & { device_owner: string }>(
    `/ports?project_id=${projectId}`,
    'ports',
  )
  await removeAll('floatingips')
  for (const { id, device_id, device_owner, fixed_ips } of ports) {
    if (device_owner === 'network:router_interface')
      await neutron.put(`/routers/${device_id}/remove_router_interface`, {
        subnet_id: fixed_ips[0]?.subnet_id,
      })
    else if (!device_owner.startsWith('network:')) await neutron.delete(`/ports/${id}`)
  }
  for (const plural of ['routers', 'networks', 'security_groups']) await removeAll(plural)
}

export async function emptyProject(projectId: string, member: Witness, admin: Witness): Promise<void> {
  // Magnum goes on polling a cluster for as long as it exists. All else lies idle.
  if (LAB_IS_DISPOSABLE) return removeClusters(member)
  await removeStacks(member)
  await Promise.all([removeCompute(member), removeClusters(member)])
  await Promise.all([
    removeVolumes(member),
    removeImages(projectId, member),
    removeNetworking(projectId, admin),
    admin.nova.delete(`/os-quota-sets/${projectId}`),
    admin.neutron.delete(`/quotas/${projectId}`),
  ])
}
