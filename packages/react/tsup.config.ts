import { clientDirective, packageBuild } from '../../tsup.base.ts';

export default { ...packageBuild('react'), plugins: [clientDirective('index')] };
