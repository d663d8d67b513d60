import { randomBytes } from 'node:crypto'

import type { Account } from './environment.ts'
import { type Named, only, Witness } from './witness.ts'

export interface User extends Account {
  id: string
}

export interface Project extends Named {
  member: User
  reader: User
  /** The network `private` and its subnet, 10.30.0.0/24. */
  networkId: string
  subnetId: string
  /** OpenStack as the member sees it. */
  witness: Witness
}

const uniqueName = (prefix: string) => `${prefix}-${randomBytes(4).toString('hex')}`

/** Makes projects and users for one test, and removes them with all that they hold. */
export class Tenancy {
  private readonly undo: (() => Promise<void>)[] = []

  constructor(private readonly admin: Witness) {}

  /** `fields` are Keystone's own, such as `default_project_id`. */
  async addUser(prefix: string, fields: object = {}): Promise<User> {
    const account = { name: uniqueName(`e2e-${prefix}`), password: uniqueName('password') }
    const { id } = await this.admin.keystone.create('/users', 'user', {
      ...account,
      domain_id: 'default',
      ...fields,
    })
    this.undo.push(() => this.admin.keystone.delete(`/users/${id}`))
    return { id, ...account }
  }

  async grant(user: User, project: Named, role: 'admin' | 'member' | 'reader'): Promise<void> {
    const { id } = only(await this.admin.keystone.list(`/roles?name=${role}`, 'roles'))
    await this.admin.keystone.put(`/projects/${project.id}/users/${user.id}/roles/${id}`)
  }

  /** A project with no users and no network. */
  async addBareProject(): Promise<Named> {
    const fields = { name: uniqueName('e2e'), domain_id: 'default' }
    const { id, name } = await this.admin.keystone.create('/projects', 'project', fields)
    this.undo.push(() => this.admin.keystone.delete(`/projects/${id}`))
    return { id, name }
  }

  async addProject(): Promise<Project> {
    const project = await this.addBareProject()
    const [member, reader] = await Promise.all([this.addUser('member'), this.addUser('reader')])
    await Promise.all([this.grant(member, project, 'member'), this.grant(reader, project, 'reader')])
    const witness = await Witness.signIn(member, project.name)
    this.undo.push(() => this.empty(project.id, witness))
    return {
      ...project,
      member,
      reader,
      witness,
      ...(await witness.createNetwork('private', '10.30.0.0/24')),
    }
  }

  private async empty(projectId: string, witness: Witness): Promise<void> {
    const { nova, cinder, magnum } = witness
    const [servers, clusters, keypairs, volumes] = await Promise.all([
      witness.servers(),
      witness.clusters(),
      witness.keypairs(),
      cinder.list('/volumes', 'volumes'),
    ])
    await Promise.all([
      ...servers.map(({ id }) => witness.deleteServer(id)),
      ...clusters.map(({ uuid }) => witness.deleteCluster(uuid)),
      ...keypairs.map(({ name }) => nova.delete(`/os-keypairs/${encodeURIComponent(name)}`)),
    ])
    await Promise.all(volumes.map(({ id }) => cinder.delete(`/volumes/${id}`)))

    const templates = await magnum.list<{ uuid: string; public: boolean }>(
      '/clustertemplates',
      'clustertemplates',
    )
    for (const { uuid } of templates.filter((each) => !each.public))
      await magnum.delete(`/clustertemplates/${uuid}`)

    // Only an administrator can delete the default security group.
    const { neutron } = this.admin
    for (const plural of ['ports', 'networks', 'security_groups']) {
      const path = `/${plural.replace('_', '-')}`
      const items = await neutron.list(`${path}?project_id=${projectId}`, plural)
      await Promise.all(items.map(({ id }) => neutron.delete(`${path}/${id}`)))
    }
    await this.admin.nova.delete(`/os-quota-sets/${projectId}`)
  }

  async remove(): Promise<void> {
    for (const step of this.undo.toReversed()) await step()
  }
}
