import { type ChangesReport, lastRefusals } from '../../reports/changes/report.ts';
import { byId, fill } from '../shared/dom.ts';
import { embeddedData } from '../shared/embedded.ts';
import { offerThemes } from '../shared/theme.ts';
import { alertsCard } from './alerts.ts';
import { chartCard } from './chart.ts';
import { changesCard } from './list.ts';
import { refusalsCard } from './refusals.ts';

embeddedData<ChangesReport>().then((report) => {
  const [chart, alerts, refusals] = [chartCard(report), alertsCard(report), refusalsCard(report)];
  const cards = lastRefusals(report).length > 0 ? [refusals, chart, alerts] : [chart, alerts, refusals];
  fill(byId('app'), ...cards, changesCard(report));
});
offerThemes(document.getElementById('theme') as HTMLElement);
