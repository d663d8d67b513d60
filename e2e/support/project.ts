import { randomBytes } from 'node:crypto'
import { basename } from 'node:path'

import { emptyProject } from './clean-up.ts'
import { type Account, ADMIN, LAB_IS_DISPOSABLE, runFolder } from './environment.ts'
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

/** The description of this run's projects. */
const runMark = () => basename(runFolder())

/**
 * For the end of a run. Any sooner, a project could go while another test lists every project's quota,
 * and Nova refuses the quota of a project that it cannot find.
 */
export async function removeProjects(): Promise<void> {
  const { keystone } = await Witness.signIn(ADMIN, 'admin')
  const projects = await keystone.list<Named & { description: string }>('/projects', 'projects')
  for (const { id } of projects.filter(({ description }) => description === runMark()))
    await keystone.delete(`/projects/${id}`)
}

/** Makes projects and users for one test. Afterwards it removes the users, and all that the projects hold. */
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
    if (!LAB_IS_DISPOSABLE) this.undo.push(() => this.admin.keystone.delete(`/users/${id}`))
    return { id, ...account }
  }

  async grant(user: User, project: Named, role: 'admin' | 'member' | 'reader'): Promise<void> {
    const { id } = only(await this.admin.keystone.list(`/roles?name=${role}`, 'roles'))
    await this.admin.keystone.put(`/projects/${project.id}/users/${user.id}/roles/${id}`)
  }

  /** A project with no users and no network. */
  async addBareProject(): Promise<Named> {
    const fields = { name: uniqueName('e2e'), domain_id: 'default', description: runMark() }
    const { id, name } = await this.admin.keystone.create('/projects', 'project', fields)
    return { id, name }
  }

  /** A project with its users, and no network. */
  async addEmptyProject(): Promise<Omit<Project, 'networkId' | 'subnetId'>> {
    const project = await this.addBareProject()
    const [member, reader] = await Promise.all([this.addUser('member'), this.addUser('reader')])
    await Promise.all([this.grant(member, project, 'member'), this.grant(reader, project, 'reader')])
    const witness = await Witness.signIn(member, project.name)
    this.undo.push(() => emptyProject(project.id, witness, this.admin))
    return { ...project, member, reader, witness }
  }

  async addProject(): Promise<Project> {
    const project = await this.addEmptyProject()
    return { ...project, ...(await project.witness.createNetwork('private', '10.30.0.0/24')) }
  }

  /** A user with the admin role in the project. */
  async addAdmin(project: Named): Promise<User> {
    const user = await this.addUser('admin')
    await this.grant(user, project, 'admin')
    return user
  }

  /** Flavors belong to the whole cloud. After the test, any whose name starts with this one is deleted. */
  flavorName(): string {
    const prefix = uniqueName('e2e')
    const { nova } = this.admin
    this.undo.push(async () => {
      const flavors = await nova.list('/flavors?is_public=None', 'flavors')
      for (const { id } of flavors.filter(({ name }) => name.startsWith(prefix)))
        await nova.delete(`/flavors/${id}`)
    })
    return prefix
  }

  /** A flavor that only this project sees, so that other tests' lists stay the same. `fields` are Nova's own. */
  async addFlavor(project: Named, fields: object = {}): Promise<Named> {
    const { nova } = this.admin
    const defaults = { name: this.flavorName(), vcpus: 1, ram: 256, disk: 1 }
    const { id, name } = await nova.create('/flavors', 'flavor', {
      ...defaults,
      'os-flavor-access:is_public': false,
      ...fields,
    })
    await nova.post(`/flavors/${id}/action`, { addTenantAccess: { tenant: project.id } })
    return { id, name }
  }

  /** Runs after the test, before its projects are emptied. */
  afterwards(step: () => Promise<void>): void {
    this.undo.push(step)
  }

  async remove(): Promise<void> {
    for (const step of this.undo.toReversed()) await step()
  }
}
