import { buildStudioApp } from '../../scripts/studio-app.ts';
import { packageBuild } from '../../tsup.base.ts';

export default { ...packageBuild('studio'), onSuccess: () => buildStudioApp('dist/studio-app') };
