// Usage: eval "$(node scripts/cluster.js start)", and later node scripts/cluster.js stop|start|restart|remove FOLDER
import { clusterIn, findPostgres, startCluster } from './postgres.js';

const [action = '', folder] = process.argv.slice(2);

if (action === 'start' && folder === undefined) {
  // Tests make many databases, and none of them has to outlast a power cut.
  const cluster = await startCluster({ fsync: 'off' });
  const variables = {
    TIERLINE_TEST_POSTGRES: cluster.url,
    TIERLINE_POSTGRES_BIN: findPostgres() ?? '',
    TIERLINE_POSTGRES_FOLDER: cluster.folder,
  };
  for (const [name, value] of Object.entries(variables)) {
    console.log(`export ${name}='${value.replaceAll("'", "'\\''")}'`);
  }
} else if (
  folder &&
  (action === 'start' || action === 'stop' || action === 'restart' || action === 'remove')
) {
  await clusterIn(folder)[action]();
} else {
  console.error('Usage: node scripts/cluster.js start | stop|start|restart|remove FOLDER');
  process.exitCode = 2;
}
