import type { ChangesReport } from '../../reports/changes/report.ts';
import { embeddedData } from '../shared/embedded.ts';
import { offerThemes } from '../shared/theme.ts';
import { alertsCard } from './alerts.ts';
import { chartCard } from './chart.ts';
import { changesCard } from './list.ts';

embeddedData<ChangesReport>().then((report) => {
  document.getElementById('app')?.replaceChildren(chartCard(report), alertsCard(report), changesCard(report));
});
offerThemes(document.getElementById('theme') as HTMLElement);
