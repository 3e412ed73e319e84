import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { currentReports, reportFolder } from './api-report/reports.ts';

const reports = await currentReports();
rmSync(reportFolder, { recursive: true, force: true });
mkdirSync(reportFolder);
for (const [name, text] of Object.entries(reports)) writeFileSync(join(reportFolder, name), text);
