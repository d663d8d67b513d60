import type { ColumnDefinitionBuilder, Kysely } from 'kysely'

const primary = (column: ColumnDefinitionBuilder) => column.primaryKey().notNull()
const required = (column: ColumnDefinitionBuilder) => column.notNull()

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('settings')
    .addColumn('name', 'text', primary)
    .addColumn('value', 'text', required)
    .execute()

  await schema
    .createTable('logins')
    .addColumn('id', 'text', primary)
    .addColumn('session', 'text', required)
    .addColumn('cloud', 'text', required)
    .addColumn('expires_at', 'bigint', required)
    .addColumn('data', 'text', required)
    .addUniqueConstraint('logins_one_per_cloud', ['session', 'cloud'])
    .execute()

  await schema
    .createTable('records')
    .addColumn('resource', 'text', primary)
    .addColumn('cloud', 'text', required)
    .addColumn('region', 'text', required)
    .addColumn('owner', 'text', required)
    .addColumn('protected', 'integer', required)
    .addColumn('tracked', 'text', required)
    .execute()
  await schema.createIndex('records_by_owner').on('records').columns(['cloud', 'region', 'owner']).execute()

  await schema
    .createTable('plans')
    .addColumn('id', 'text', primary)
    .addColumn('expires_at', 'bigint', required)
    .addColumn('data', 'text', required)
    .execute()
  await schema.createIndex('plans_by_expiry').on('plans').column('expires_at').execute()

  await schema
    .createTable('operations')
    .addColumn('id', 'text', primary)
    .addColumn('cloud', 'text', required)
    .addColumn('project_id', 'text', required)
    .addColumn('region', 'text', required)
    .addColumn('author_id', 'text', required)
    .addColumn('plan_id', 'text', (column) => column.unique())
    .addColumn('kinds', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('cancelled', 'integer', required)
    .addColumn('choice', 'text')
    .addColumn('lease_holder', 'text')
    .addColumn('lease_until', 'bigint', required)
    .addColumn('token', 'text')
    .addColumn('data', 'text', required)
    .addColumn('progress', 'text', required)
    .execute()
  await schema
    .createIndex('operations_by_scope')
    .on('operations')
    .columns(['cloud', 'project_id', 'region', 'id'])
    .execute()
  await schema.createIndex('operations_by_status').on('operations').column('status').execute()

  await schema
    .createTable('history')
    .addColumn('resource', 'text', required)
    .addColumn('operation_id', 'text', required)
    .addPrimaryKeyConstraint('history_key', ['resource', 'operation_id'])
    .execute()

  await schema
    .createTable('locks')
    .addColumn('resource', 'text', primary)
    .addColumn('operation_id', 'text', required)
    .execute()
  await schema.createIndex('locks_by_operation').on('locks').column('operation_id').execute()
}
